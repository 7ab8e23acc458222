/// Call before building an HTTP client.
#[expect(deprecated, reason = "ring builds with a C compiler alone, on any machine that builds SQLite")]
pub fn prepare() {
    // It fails only when a provider is there already.
    rustls::crypto::ring::default_provider().install_default().ok();
}
