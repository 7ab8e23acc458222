use std::net::TcpStream;

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};
use ureq::http::{HeaderMap, Request};

use super::PATIENCE;

#[derive(Clone)]
pub struct Client {
    pub port: u16,
    prefix: String,
    headers: Vec<(String, String)>,
    token: String,
    agent: ureq::Agent,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub bytes: Vec<u8>,
    /// Null when the body is not JSON.
    pub json: Value,
    pub headers: HeaderMap,
}

impl Reply {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(|value| value.to_str().unwrap())
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }

    #[track_caller]
    pub fn ok(self) -> Value {
        assert_eq!(self.status, 200, "{}", self.text());
        self.json
    }

    #[track_caller]
    pub fn refused(self, status: u16, code: &str) -> Self {
        assert_eq!((self.status, self.json["code"].as_str()), (status, Some(code)), "{}", self.text());
        self
    }
}

impl Client {
    pub fn new(port: u16, prefix: &str, token: &str) -> Self {
        let config = ureq::Agent::config_builder().http_status_as_error(false).max_redirects(0).proxy(None);
        let agent = config.timeout_global(Some(PATIENCE)).build().into();
        let client = Self { port, prefix: prefix.to_owned(), headers: Vec::new(), token: token.to_owned(), agent };
        client.with("authorization", &format!("Bearer {token}")).with("content-type", "application/json")
    }

    pub fn with(&self, name: &str, value: &str) -> Self {
        let mut client = self.without(name);
        client.headers.push((name.to_owned(), value.to_owned()));
        client
    }

    pub fn without(&self, name: &str) -> Self {
        Self { headers: self.headers.iter().filter(|(other, _)| other != name).cloned().collect(), ..self.clone() }
    }

    /// `None` when no whole answer came.
    pub fn try_send(&self, method: &str, path: &str, body: &[u8]) -> Option<Reply> {
        let request =
            Request::builder().method(method).uri(format!("http://127.0.0.1:{}{}{path}", self.port, self.prefix));
        let request = self.headers.iter().fold(request, |request, (name, value)| request.header(name, value));
        let response = match body {
            [] => self.agent.run(request.body(()).unwrap()),
            _ => self.agent.run(request.body(body).unwrap()),
        };
        let (parts, mut body) = response.ok()?.into_parts();
        let bytes = body.with_config().limit(u64::MAX).read_to_vec().ok()?;
        let json = serde_json::from_slice(&bytes).unwrap_or_default();
        Some(Reply { status: parts.status.as_u16(), bytes, json, headers: parts.headers })
    }

    #[track_caller]
    pub fn send(&self, method: &str, path: &str, body: impl AsRef<[u8]>) -> Reply {
        self.try_send(method, path, body.as_ref()).expect("no answer")
    }

    #[track_caller]
    pub fn get(&self, path: &str) -> Reply {
        self.send("GET", path, "")
    }

    pub fn post(&self, path: &str, body: Value) -> Reply {
        self.send("POST", path, body.to_string())
    }

    pub fn put(&self, record: &Value) -> Reply {
        self.send("PUT", &format!("/annotations/{}", record["id"].as_str().unwrap()), record.to_string())
    }

    /// A page's action. Its operation id is its name, unless `fields` has one.
    pub fn act(&self, id: &str, action: &str, mut fields: Value) -> Reply {
        fields["action"] = action.into();
        fields.as_object_mut().unwrap().entry("operationId").or_insert(action.into());
        self.post(&format!("/annotations/{id}/actions"), fields)
    }

    pub fn store(&self) -> Value {
        self.get("/store").ok()["store"].take()
    }

    /// A live socket that has sent nothing yet.
    pub fn bare_socket(&self, path: &str) -> Socket {
        let stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        Socket(tungstenite::client(format!("ws://127.0.0.1:{}{}{path}", self.port, self.prefix), stream).unwrap().0)
    }

    pub fn socket(&self, path: &str) -> Socket {
        let mut socket = self.bare_socket(path);
        socket.send(json!({ "token": self.token }));
        socket
    }
}

pub struct Socket(WebSocket<TcpStream>);

impl Socket {
    pub fn send(&mut self, message: Value) {
        self.0.send(message.to_string().into()).unwrap();
    }

    /// The next message of this type.
    pub fn next(&mut self, kind: &str) -> Value {
        loop {
            let message: Value = serde_json::from_str(self.0.read().unwrap().to_text().unwrap()).unwrap();
            if message["type"] == kind {
                return message;
            }
        }
    }

    pub fn close_code(&mut self) -> u16 {
        loop {
            if let Message::Close(frame) = self.0.read().unwrap() {
                return frame.unwrap().code.into();
            }
        }
    }
}
