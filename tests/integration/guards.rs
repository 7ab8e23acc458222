//! Who may ask the endpoint: Host, then Origin, then the token.

use serde_json::json;

use crate::support::{Project, record};

const PAGE: &str = "http://localhost:5173";

#[test]
fn a_foreign_host_is_refused_before_anything_else() {
    let project = Project::new();
    let (_server, client) = project.serve();
    let port = client.port;
    for host in [format!("localhost:{port}"), format!("[::1]:{port}"), "127.0.0.1".into(), "LOCALHOST".into()] {
        client.with("host", &host).get("/store").ok();
    }
    for host in [format!("evil.test:{port}"), "localhost:1".into(), "localhost.evil.test".into(), "a@localhost".into()]
    {
        for path in ["/health", "/store", "/overlay.js"] {
            client.with("host", &host).get(path).refused(403, "bad_host");
        }
    }
}

#[test]
fn health_is_open_and_tells_nothing_more() {
    let project = Project::new();
    let (_server, client) = project.serve();
    let health = client.without("authorization").with("origin", "https://anywhere.test").get("/health");
    assert_eq!(health.header("access-control-allow-origin"), Some("*"));
    assert_eq!(health.ok(), json!({ "ok": true, "protocol": 2 }));
}

#[test]
fn a_foreign_origin_gets_no_cors_headers_and_changes_nothing() {
    let project = Project::with([record("kept")]);
    let (_server, client) = project.serve();
    for origin in ["null", "http://localhost.evil.test", "https://localhost:5173", "http://localhost@evil.test", ""] {
        for (method, path) in [("GET", "/store"), ("OPTIONS", "/store"), ("DELETE", "/annotations"), ("GET", "/live")] {
            let reply = client.with("origin", origin).send(method, path, "").refused(403, "forbidden_origin");
            assert_eq!(reply.header("access-control-allow-origin"), None);
        }
    }
    assert_eq!(project.status("kept"), "pending");
}

#[test]
fn a_new_origin_counts_without_a_restart() {
    let project = Project::new();
    let (_server, client) = project.serve();
    let page = client.with("origin", "https://app.test");
    page.get("/store").refused(403, "forbidden_origin");
    project.configure("allowedOrigins", json!(["HTTPS://App.Test:443/"]));
    assert_eq!(page.get("/store").header("access-control-allow-origin"), Some("https://app.test"));
}

#[test]
fn a_preflight_needs_no_token() {
    let project = Project::new();
    let (_server, client) = project.serve();
    let reply = client.without("authorization").with("origin", PAGE).send("OPTIONS", "/annotations/a", "");
    assert_eq!(reply.status, 204);
    assert_eq!(reply.header("access-control-allow-origin"), Some(PAGE));
    assert_eq!(reply.header("vary"), Some("Origin"));
    assert_eq!(reply.header("access-control-allow-headers"), Some("authorization, content-type, if-match"));
    assert_eq!(reply.header("access-control-max-age"), Some("600"));
}

#[test]
fn every_route_with_data_needs_the_token() {
    let project = Project::with([record("a")]);
    let (_server, client) = project.serve();
    let routes = "GET /store,GET /__remarq/store,DELETE /annotations,GET /annotations/a,DELETE /annotations/a,\
                  PUT /annotations/a,POST /annotations/a/actions,GET /annotations/a/images/i,POST /origins,GET /export,POST /import,\
                  GET /connections,POST /posts,GET /decks,PUT /decks/d,GET /annotations/a/change,\
                  GET /annotations/a/ticket,POST /ticket,GET /unknown";
    // The server may close a connection whose body it has not read, so none is used twice.
    let page = client.with("origin", PAGE).with("connection", "close");
    for stranger in [page.without("authorization"), page.with("authorization", "Bearer 0123456789abcdef")] {
        for (method, path) in routes.split(',').map(|route| route.split_once(' ').unwrap()) {
            let reply = stranger.send(method, path, "").refused(401, "unauthorized");
            assert!(reply.header("www-authenticate").unwrap().starts_with("Bearer"));
            assert_eq!(reply.header("access-control-allow-origin"), Some(PAGE), "the page can say that it is unpaired");
        }
    }
    client.get("/__web-remarq/config.json").refused(404, "not_found");
    assert_eq!(client.without("authorization").get("/overlay.js").status, 200);
}

#[test]
fn a_new_token_counts_at_once_and_closes_old_sockets() {
    let project = Project::with([record("a")]);
    let (_server, client) = project.serve();
    let identity = client.get("/store").ok()["projectId"].take();
    let mut socket = client.socket("/live");
    socket.next("snapshot");

    assert_eq!(project.ok(&["pair-token", "--rotate"]).trim(), project.token());
    client.get("/store").refused(401, "unauthorized");
    assert_eq!(socket.close_code(), 4401);
    let store = project.endpoint().get("/store").ok();
    assert_eq!((&store["projectId"], &store["store"]["annotations"][0]["id"]), (&identity, &json!("a")));
}

#[test]
fn a_pairing_code_works_once() {
    let project = Project::new();
    let (_server, client) = project.serve();
    let link = project.ok(&["board"]);
    assert!(!link.contains(&project.token()));
    let code = json!({ "code": link.trim().split_once("#code=").unwrap().1 });
    let stranger = client.without("authorization");
    stranger.post("/pair", json!({ "code": "../config" })).refused(403, "invalid_code");
    assert_eq!(stranger.post("/pair", code.clone()).ok()["token"], project.token());
    stranger.post("/pair", code).refused(403, "invalid_code");
}
