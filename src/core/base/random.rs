use super::error::{Error, ErrorKind, Result};
use super::text;

pub fn random_hex<const BYTES: usize>() -> Result<String> {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes)
        .map_err(|cause| Error::new(ErrorKind::System, format!("cannot get random bytes: {cause}")))?;
    Ok(text::hex(&bytes))
}
