use std::io::Write;
use std::process::Command;

use serde_json::{Value, json};

use super::Process;

/// An MCP client that speaks raw JSON-RPC, so that it can also do what a polite one would not.
pub struct Agent {
    pub process: Process,
    pub greeting: Value,
    /// Messages that arrived while another was awaited.
    inbox: Vec<Value>,
    last_id: u64,
}

impl Agent {
    pub fn start(command: Command) -> Self {
        Self::with_capabilities(command, json!({}))
    }

    pub fn with_capabilities(command: Command, capabilities: Value) -> Self {
        let mut agent = Self { process: Process::start(command), greeting: Value::Null, inbox: Vec::new(), last_id: 0 };
        let client = json!({ "name": "test-agent", "version": "1" });
        let hello = json!({ "protocolVersion": "2025-06-18", "capabilities": capabilities, "clientInfo": client });
        agent.greeting = agent.request("initialize", hello)["result"].take();
        agent.send(json!({ "method": "notifications/initialized" }));
        agent
    }

    /// A write to a server that was killed is lost, which the missing answer shows.
    pub fn send_line(&mut self, line: &str) {
        self.process.child.stdin.as_mut().unwrap().write_all(format!("{line}\n").as_bytes()).ok();
    }

    pub fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        self.send_line(&message.to_string());
    }

    /// `None` when the server ends first.
    pub fn receive(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Option<Value> {
        loop {
            if let Some(at) = self.inbox.iter().position(&is_wanted) {
                return Some(self.inbox.remove(at));
            }
            self.inbox.push(serde_json::from_str(&self.process.next_line()?).ok()?);
        }
    }

    fn send_request(&mut self, method: &str, params: Value) -> u64 {
        self.last_id += 1;
        self.send(json!({ "id": self.last_id, "method": method, "params": params }));
        self.last_id
    }

    pub fn response(&mut self, id: u64) -> Option<Value> {
        self.receive(|message| message["id"] == id && message["method"].is_null())
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.send_request(method, params);
        self.response(id).unwrap_or_else(|| panic!("the server ended: {}", self.process.says("")))
    }

    /// Starts a call without waiting for it.
    pub fn begin(&mut self, tool: &str, arguments: Value) -> u64 {
        self.send_request("tools/call", json!({ "name": tool, "arguments": arguments }))
    }

    pub fn try_finish(&mut self, id: u64) -> Option<Result<Value, Value>> {
        let response = self.response(id)?;
        let text = response["result"]["content"][0]["text"].as_str().unwrap_or_else(|| panic!("{response}"));
        let value = serde_json::from_str(text).unwrap();
        Some(if response["result"]["isError"] == true { Err(value) } else { Ok(value) })
    }

    pub fn finish(&mut self, id: u64) -> Result<Value, Value> {
        self.try_finish(id).expect("the server ended")
    }

    #[track_caller]
    pub fn call(&mut self, tool: &str, arguments: Value) -> Value {
        let id = self.begin(tool, arguments);
        self.finish(id).unwrap()
    }

    #[track_caller]
    pub fn fail(&mut self, tool: &str, arguments: Value) -> Value {
        let id = self.begin(tool, arguments);
        self.finish(id).unwrap_err()
    }

    /// Closes the input, as an editor does, and expects a clean exit.
    pub fn leave(mut self) {
        self.process.child.stdin.take();
        assert_eq!(self.process.exit_code(), 0);
    }
}
