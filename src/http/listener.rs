//! Accepts connections, and drops those that are too many or too slow.

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tower::ServiceExt;

use super::site::Peer;
use crate::core::base::platform;

const MAX_CONNECTIONS: usize = 2_048;
const MAX_HEADER_BYTES: usize = 64 << 10;
/// Also how long a connection may stay idle.
const HEADER_TIMEOUT: Duration = Duration::from_secs(10);

pub struct Listener {
    socket: TcpListener,
    pub port: u16,
}

impl Listener {
    /// Takes the first of these ports that is free. Port 0 is any free one.
    pub async fn bind(address: IpAddr, ports: impl IntoIterator<Item = u16>) -> io::Result<Self> {
        let addresses: Vec<_> = ports.into_iter().map(|port| SocketAddr::new(address, port)).collect();
        let socket = TcpListener::bind(addresses.as_slice()).await?;
        Ok(Self { port: socket.local_addr()?.port(), socket })
    }

    /// Never returns.
    pub async fn serve(self, router: Router) {
        // Idle connections must not use up the descriptors that the store needs.
        platform::allow_open_files(4 * MAX_CONNECTIONS as u64);
        let places = Arc::new(Semaphore::new(MAX_CONNECTIONS));
        loop {
            let Ok((stream, address)) = self.socket.accept().await else {
                tokio::time::sleep(Duration::from_millis(50)).await;
                continue;
            };
            let Ok(place) = Arc::clone(&places).try_acquire_owned() else { continue };
            stream.set_nodelay(true).ok();
            let peer = Peer { is_loopback: address.ip().to_canonical().is_loopback() };
            let router = router.clone();
            let service = hyper::service::service_fn(move |mut request: hyper::Request<_>| {
                request.extensions_mut().insert(peer);
                router.clone().oneshot(request)
            });
            tokio::spawn(async move {
                let mut builder = http1::Builder::new();
                builder.timer(TokioTimer::new()).header_read_timeout(HEADER_TIMEOUT).max_buf_size(MAX_HEADER_BYTES);
                if let Err(cause) = builder.serve_connection(TokioIo::new(stream), service).with_upgrades().await {
                    tracing::debug!("dropped a connection from {address}: {cause}");
                }
                drop(place);
            });
        }
    }
}
