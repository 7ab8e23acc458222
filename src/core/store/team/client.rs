//! Requests to PostgREST. Each is safe to repeat, and is repeated while the service is unwell and time remains.

use std::io::Read;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use jiff::Timestamp;
use jiff::fmt::rfc2822;
use parking_lot::Mutex;
use reqwest::blocking::Response;
use reqwest::header::{CONTENT_RANGE, CONTENT_TYPE, RETRY_AFTER};
use reqwest::{Method, StatusCode};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::fault::Fault;
use super::settings::Settings;
use crate::core::base::text::clip;
use crate::core::base::{Result, VERSION, tls};

/// For all tries together. A call has to give up within five seconds.
const PATIENCE: Duration = Duration::from_millis(4_500);
/// How long a connection may stay silent. It leaves time for a second try, and lets a long answer take its time.
const LONGEST_SILENCE: Duration = Duration::from_millis(3_300);
const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_RETRY_AFTER: Duration = Duration::from_secs(600);
/// The slowest link on which a large request still has the time that it needs.
const BYTES_PER_SECOND: usize = 256 << 10;

pub struct Request {
    method: Method,
    path: String,
    query: Vec<(&'static str, String)>,
    body: Option<Vec<u8>>,
    prefer: Option<&'static str>,
    retries: bool,
}

impl Request {
    fn new(method: Method, path: String, body: Option<Value>) -> Self {
        let body = body.map(|body| without_nul(body).to_string().into_bytes());
        Self { method, path, query: Vec::new(), body, prefer: None, retries: true }
    }

    pub fn call(function: &str, arguments: Value) -> Self {
        Self::new(Method::POST, format!("rpc/{function}"), Some(arguments))
    }

    pub fn select() -> Self {
        Self::new(Method::GET, "annotations".into(), None)
    }

    pub fn update(columns: Value) -> Self {
        Self { prefer: Some("return=representation"), ..Self::new(Method::PATCH, "annotations".into(), Some(columns)) }
    }

    pub fn with(mut self, name: &'static str, value: impl ToString) -> Self {
        self.query.push((name, value.to_string().replace('\0', "\u{fffd}")));
        self
    }

    pub fn counted(self) -> Self {
        Self { prefer: Some("count=exact"), ..self }
    }

    pub fn once(self) -> Self {
        Self { retries: false, ..self }
    }

    fn upload_time(&self) -> Duration {
        Duration::from_secs((self.body.as_ref().map_or(0, Vec::len) / BYTES_PER_SECOND) as u64)
    }
}

pub struct Answer<T> {
    pub body: T,
    /// How many rows matched, for a request that was counted.
    pub total: usize,
    /// An earlier try failed, and may have taken effect all the same.
    pub was_repeated: bool,
}

#[derive(Default, Deserialize)]
struct Refusal {
    code: Option<String>,
    message: Option<String>,
    hint: Option<String>,
}

pub struct Client {
    pub settings: Settings,
    /// Built on first use, because it starts a thread and must not be built on the runtime's.
    http: OnceLock<Result<reqwest::blocking::Client, Fault>>,
    /// What `Retry-After` asked for. It holds for every request of the process.
    quiet_until: Mutex<Instant>,
}

impl Client {
    pub fn new(settings: Settings) -> Self {
        Self { settings, http: OnceLock::new(), quiet_until: Mutex::new(Instant::now()) }
    }

    pub fn send<T: DeserializeOwned>(&self, request: &Request) -> Result<Answer<T>, Fault> {
        let deadline = Instant::now() + PATIENCE;
        let upload = request.upload_time();
        // An upload's timeout reaches past the deadline, so a failure to connect has to fit before it.
        let shortest_try = if upload.is_zero() { FIRST_PAUSE } else { LONGEST_SILENCE };
        let mut failure: Option<Fault> = None;
        let mut pause = Duration::ZERO;
        loop {
            let quiet = self.quiet_until.lock().saturating_duration_since(Instant::now());
            // The jitter keeps processes that failed together from coming back together.
            let wait = quiet.max(pause * (75 + getrandom::u32().unwrap_or(0) % 25) / 100);
            let left = deadline.saturating_duration_since(Instant::now() + wait);
            if left < shortest_try {
                let asked_to_wait = || self.unreachable(format!("it asked to wait {} s", quiet.as_secs() + 1));
                return Err(failure.unwrap_or_else(asked_to_wait));
            }
            std::thread::sleep(wait);
            let timeout = (left < LONGEST_SILENCE || !upload.is_zero()).then_some(left + upload);
            match self.attempt(request, timeout) {
                Err(fault @ Fault::Unreachable { .. }) if request.retries => failure = Some(fault),
                result => return result.map(|answer| Answer { was_repeated: failure.is_some(), ..answer }),
            }
            pause = FIRST_PAUSE.max(2 * pause);
        }
    }

    /// A `timeout` is for the whole exchange. Without one, only silence ends it.
    fn attempt<T: DeserializeOwned>(&self, request: &Request, timeout: Option<Duration>) -> Result<Answer<T>, Fault> {
        let Settings { service, project_key } = &self.settings;
        let call = self.http()?.request(request.method.clone(), service.api() + &request.path);
        let call = call.query(&request.query).header("x-remarq-project-key", project_key.reveal());
        let mut call = service.headers().fold(call, |call, (name, value)| call.header(name, value));
        if let Some(timeout) = timeout {
            call = call.timeout(timeout);
        }
        if let Some(prefer) = request.prefer {
            call = call.header("prefer", prefer);
        }
        if let Some(body) = &request.body {
            call = call.header(CONTENT_TYPE, "application/json").body(body.clone());
        }
        let started = Instant::now();
        let mut response = call.send().map_err(|error| self.unreachable(root_cause(&error)))?;
        let status = response.status();
        tracing::debug!("{} {}: {status} in {:.1?}", request.method, request.path, started.elapsed());
        if let Some(wait) = retry_after(&response) {
            *self.quiet_until.lock() = Instant::now() + wait.min(LONGEST_RETRY_AFTER);
        }
        let range = response.headers().get(CONTENT_RANGE).and_then(|range| range.to_str().ok());
        let total = range.and_then(|range| range.rsplit('/').next()?.parse().ok()).unwrap_or(0);
        let mut bytes = Vec::new();
        response.read_to_end(&mut bytes).map_err(|_| self.unreachable("its answer broke off".into()))?;
        let body = match status {
            // An offset past the last row.
            StatusCode::RANGE_NOT_SATISFIABLE => b"[]".as_slice(),
            _ if status.is_success() => &bytes,
            _ => return Err(self.explain(status, serde_json::from_slice(&bytes).unwrap_or_default())),
        };
        let body = serde_json::from_slice(body).map_err(|_| not_the_api(status))?;
        Ok(Answer { body, total, was_repeated: false })
    }

    fn http(&self) -> Result<&reqwest::blocking::Client, Fault> {
        let build = || {
            tls::prepare();
            // A redirect would carry the keys to another host, and so would a proxy for plain http.
            let builder = reqwest::blocking::Client::builder().redirect(reqwest::redirect::Policy::none());
            let builder = if self.settings.service.url.scheme() == "http" { builder.no_proxy() } else { builder };
            builder
                .connect_timeout(LONGEST_SILENCE)
                .timeout(LONGEST_SILENCE)
                .user_agent(format!("remarq/{VERSION}"))
                .build()
                .map_err(|error| self.unreachable(root_cause(&error)))
        };
        self.http.get_or_init(build).as_ref().map_err(Fault::clone)
    }

    fn explain(&self, status: StatusCode, refusal: Refusal) -> Fault {
        let message = refusal.message.map(|message| self.without_keys(&message));
        if status.is_server_error() || matches!(status, StatusCode::TOO_MANY_REQUESTS | StatusCode::REQUEST_TIMEOUT) {
            let detail = message.map(|message| format!(" ({message})")).unwrap_or_default();
            return self.unreachable(format!("it answered {status}{detail}"));
        }
        match (refusal.code.as_deref(), message) {
            _ if refusal.hint.as_deref() == Some("unknown_project_key") => Fault::ProjectKey,
            // No such column, function or table, as PostgREST and as PostgreSQL say it.
            (Some("PGRST204" | "42703"), message) => Fault::of_missing_column(&message.unwrap_or_default()),
            (Some("PGRST202" | "PGRST205" | "42883" | "42P01"), _) => Fault::Migration,
            (Some("42501"), Some(message)) => {
                Fault::Refused(format!("{message}. The script from `remarq cloud sql` makes the grants."))
            }
            _ if status == StatusCode::UNAUTHORIZED => Fault::AnonKey,
            (_, Some(message)) => Fault::Refused(message),
            (_, None) if status == StatusCode::PAYLOAD_TOO_LARGE => Fault::Refused("it is too large".into()),
            (_, None) => not_the_api(status),
        }
    }

    fn unreachable(&self, cause: String) -> Fault {
        Fault::Unreachable { origin: self.settings.service.origin(), cause }
    }

    /// A server may quote the request in its error.
    fn without_keys(&self, message: &str) -> String {
        let keys = [&self.settings.service.anon_key, self.settings.project_key.reveal()];
        clip(&keys.iter().fold(message.to_owned(), |message, key| message.replace(key, "(key)")), 300).to_owned()
    }
}

fn not_the_api(status: StatusCode) -> Fault {
    Fault::Refused(format!("the URL answered {status}, and not as Supabase's API does"))
}

fn root_cause(error: &reqwest::Error) -> String {
    if error.is_timeout() {
        return "it did not answer in time".into();
    }
    let causes = std::iter::successors(Some(error as &dyn std::error::Error), |error| error.source());
    causes.last().map(ToString::to_string).unwrap_or_default()
}

fn retry_after(response: &Response) -> Option<Duration> {
    let text = response.headers().get(RETRY_AFTER)?.to_str().ok()?;
    let until_date = || Timestamp::now().duration_until(rfc2822::parse(text).ok()?.timestamp()).try_into().ok();
    text.parse().ok().map(Duration::from_secs).or_else(until_date)
}

/// PostgreSQL has no way to store U+0000.
fn without_nul(value: Value) -> Value {
    let clean = |text: String| if text.contains('\0') { text.replace('\0', "\u{fffd}") } else { text };
    match value {
        Value::String(text) => clean(text).into(),
        Value::Array(items) => items.into_iter().map(without_nul).collect(),
        Value::Object(fields) => fields.into_iter().map(|(key, value)| (clean(key), without_nul(value))).collect(),
        other => other,
    }
}
