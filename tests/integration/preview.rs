//! `remarq preview`, in front of a folder and of a server.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::symlink;
use std::thread;

use crate::support::{PATIENCE, Project, record};

const OVERLAY: &str = r#"<script type="module" src="/__remarq/overlay.js""#;

fn site() -> Project {
    let project = Project::new();
    project.write("site/index.html", "<!doctype html>\n<head></head>\n<body>\n  <h1>Shop</h1>\n</body>");
    project.write("site/docs/index.html", "<p>Docs");
    project.write("site/style.css", "h1 {}");
    project
}

/// A server for one request, which `answer` gets with its head in lower case.
fn upstream(answer: impl FnOnce(String, TcpStream) + Send + 'static) -> (String, thread::JoinHandle<()>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    let serve = move || {
        let stream = listener.accept().unwrap().0;
        let head = BufReader::new(&stream).lines().map(Result::unwrap).take_while(|line| !line.is_empty());
        answer(head.collect::<Vec<_>>().join("\n").to_lowercase(), stream);
    };
    (address, thread::spawn(serve))
}

#[test]
fn a_folders_pages_are_stamped_and_get_the_overlay() {
    let project = site();
    let (_preview, browser) = project.preview("site");
    let page = browser.get("/").text();
    assert!(page.contains(OVERLAY) && page.contains("site/index.html:4:2"), "{page}");
    assert_eq!(browser.get("/style.css").text(), "h1 {}");
    assert_eq!(browser.get("/docs").header("location"), Some("./docs/"));
    assert!(browser.get("/docs/").text().contains(OVERLAY));

    let mut socket = browser.socket("/__remarq/live");
    socket.next("snapshot");
    project.write("site/style.css", "h1 { color: red }");
    assert_eq!(socket.next("reload")["paths"][0], "/style.css");
}

#[test]
fn nothing_hidden_or_outside_the_folder_is_served() {
    let project = site();
    project.write("secret.txt", "SECRET");
    project.write("site/.env", "SECRET");
    symlink("../secret.txt", project.path("site/out.txt")).unwrap();
    symlink(".env", project.path("site/env.txt")).unwrap();
    symlink("../.remarq", project.path("site/state")).unwrap();
    let (_preview, browser) = project.preview("site");
    let absolute = format!("/{}", project.path("secret.txt").display());
    let paths = ["/.env", "/%2eenv", "/../secret.txt", "/%2e%2e%2fsecret.txt", "/out.txt", "/env.txt", &absolute];
    for path in paths.into_iter().chain(["/state/config.json", "/%00"]) {
        assert_eq!(browser.get(path).status, 404, "{path}");
    }
    let (_preview, browser) = project.preview(".");
    assert_eq!(browser.get("/.remarq/config.json").status, 404);
}

#[test]
fn only_a_local_page_of_the_same_origin_gets_the_token_or_data() {
    let project = site();
    let (_preview, browser) = project.preview("site");
    let (stranger, path) = (browser.without("authorization"), "/__web-remarq/config.json");
    let grant = stranger.get(path);
    assert_eq!(grant.header("access-control-allow-origin"), None);
    assert_eq!(grant.ok()["token"], project.token());
    stranger.with("x-forwarded-for", "127.0.0.1").get(path).refused(403, "not_local");
    stranger.with("origin", "http://localhost:1").get(path).refused(403, "forbidden_origin");
    stranger.get("/__remarq/store").refused(401, "unauthorized");
    browser.with("origin", "http://localhost:1").get("/__remarq/store").refused(403, "forbidden_origin");
    for path in ["/", "/style.css", path, "/__remarq/store"] {
        browser.with("host", "evil.test").get(path).refused(403, "bad_host");
    }
    browser.with("host", "shop.localhost").send("PUT", "/__remarq/annotations/a", record("a").to_string()).ok();
}

#[test]
fn a_server_that_is_down_gets_a_page_that_retries() {
    let closed = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = closed.local_addr().unwrap().to_string();
    let project = Project::new();
    let (_preview, browser) = project.preview(&address);
    drop(closed);
    let page = browser.get("/");
    assert_eq!(page.status, 502);
    assert!(page.text().contains("Waiting for your dev server") && page.text().contains("http-equiv=\"refresh\""));
    for path in ["/.remarq/config.json", "/@fs/x/.REMARQ/config.json", "/%252eremarq/x", "/open?file=.remarq/x"] {
        assert_eq!(browser.get(path).status, 403, "{path}");
    }
}

#[test]
fn redirects_and_cookies_stay_on_the_previews_origin() {
    let (address, server) = upstream(|head, mut stream| {
        let own = stream.local_addr().unwrap();
        assert!(head.contains("cookie: cart=1") && !head.contains(&format!("host: {own}")), "{head}");
        let cookies = "set-cookie: a=1; Domain=127.0.0.1; HttpOnly\r\nset-cookie: b=2";
        write!(stream, "HTTP/1.1 302 Found\r\nlocation: http://{own}/login?next=1\r\n{cookies}\r\n\r\n").unwrap();
    });
    let project = Project::new();
    let (_preview, browser) = project.preview(&address);
    let reply = browser.with("cookie", "cart=1").get("/account");
    assert_eq!((reply.status, reply.header("location")), (302, Some("/login?next=1")));
    assert_eq!(Vec::from_iter(reply.headers.get_all("set-cookie")), ["a=1; HttpOnly", "b=2"]);
    server.join().unwrap();
}

#[test]
fn a_compressed_page_gets_the_overlay_with_its_policys_nonce() {
    let (address, server) = upstream(|_, mut stream| {
        let policy = "content-security-policy: script-src 'nonce-abc123'";
        write!(stream, "HTTP/1.1 200 OK\r\ncontent-type: text/html\r\ncontent-encoding: gzip\r\n{policy}\r\n\r\n")
            .unwrap();
        let mut gzip = flate2::write::GzEncoder::new(stream, flate2::Compression::fast());
        gzip.write_all(b"<head></head><body>Shop</body>").unwrap();
    });
    let project = Project::new();
    let (_preview, browser) = project.preview(&address);
    assert_eq!(browser.get("/").text(), format!("<head>{OVERLAY} nonce=\"abc123\"></script></head><body>Shop</body>"));
    server.join().unwrap();
}

#[test]
fn a_streamed_page_arrives_before_it_ends() {
    let (seen, may_end) = std::sync::mpsc::channel();
    let (address, server) = upstream(move |_, mut stream| {
        write!(stream, "HTTP/1.1 200 OK\r\ncontent-type: text/html\r\n\r\n<body><p>First</p>").unwrap();
        may_end.recv().unwrap()
    });
    let project = Project::new();
    let (_preview, browser) = project.preview(&address);
    let mut stream = TcpStream::connect(("127.0.0.1", browser.port)).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    write!(stream, "GET / HTTP/1.1\r\nhost: localhost\r\n\r\n").unwrap();
    let mut received = Vec::new();
    while !received.ends_with(b"First") {
        received.push(BufReader::with_capacity(1, &stream).bytes().next().unwrap().unwrap());
    }
    assert!(String::from_utf8(received).unwrap().contains(OVERLAY));
    seen.send(()).unwrap();
    server.join().unwrap();
}

#[test]
fn a_target_that_is_neither_folder_nor_address_is_a_wrong_call() {
    Project::new().run(&["preview", "nowhere"]).fails(2, "neither a folder that exists nor an address");
}
