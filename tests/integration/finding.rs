//! `preview` with no argument, and what `init` says where there is no plugin.

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::symlink;

use crate::support::{BINARY, Process, Project};

/// A server that works in a folder of `project`: remarq under another name, with a site of its own.
struct DevServer {
    _process: Process,
    _site: Project,
    url: String,
}

impl DevServer {
    fn start(project: &Project, folder: &str, heading: &str) -> Self {
        let site = Project::new();
        site.write("index.html", format!("<h1>{heading}</h1>"));
        symlink(BINARY, site.path("server")).unwrap();
        let root = site.path("").display().to_string();
        let mut command = site.program(site.path("server"), &["--project", &root, "preview", &root, "--port", "0"]);
        fs::create_dir_all(project.path(folder)).unwrap();
        command.current_dir(project.path(folder));
        let mut process = Process::start(command);
        let url = process.line().trim().trim_end_matches('/').to_owned();
        Self { _process: process, _site: site, url }
    }
}

fn first_page(project: &Project, folder: &str) -> String {
    let mut command = project.command(&["preview", "--port", "0"]);
    command.current_dir(project.path(folder));
    let (_preview, browser) = project.listening(Process::start(command), "");
    browser.get("/").text()
}

#[test]
fn preview_finds_the_server_that_runs_in_the_project_and_asks_no_other() {
    let project = Project::new();
    project.ok(&["init"]);
    let stranger = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = stranger.local_addr().unwrap().port();
    project.write("package.json", format!(r#"{{"scripts": {{"dev": "serve --port {port}"}}}}"#));
    project.write("vendor/other/.git", "");
    let _nested = DevServer::start(&project, "vendor/other", "Other");
    project.run(&["preview"]).fails(2, &format!("start `npm run dev`, run `remarq preview http://localhost:{port}`"));

    let shop = DevServer::start(&project, "shop", "Shop");
    assert!(first_page(&project, "").contains("Shop</h1>"));

    let blog = DevServer::start(&project, "blog", "Blog");
    let refusal = project.run(&["preview"]);
    [&shop, &blog].iter().for_each(|server| refusal.fails(2, &format!("remarq preview {}  # server, pid", server.url)));
    assert!(first_page(&project, "blog").contains("Blog</h1>"));

    stranger.set_nonblocking(true).unwrap();
    assert!(stranger.accept().is_err());
}

#[test]
fn preview_finds_a_static_site() {
    let project = Project::new();
    project.run(&["preview"]).fails(2, "Start it and run this again");
    project.write("public/index.html", "<h1>Shop</h1>");
    assert!(first_page(&project, "").contains("public/index.html:1:0"));
}

#[test]
fn init_prints_the_commands_of_a_stack_with_no_plugin() {
    for (file, text, start, target) in [
        ("manage.py", "", "`python manage.py runserver`", "http://localhost:8000"),
        ("backend/manage.py", "", "`python manage.py runserver` in ./backend", "http://localhost:8000"),
        ("app.py", "from flask import Flask", "`flask --app app.py run --debug`", "http://localhost:5000"),
        ("bin/rails", "", "`bin/rails server`", "http://localhost:3000"),
        ("artisan", "", "`php artisan serve`", "http://localhost:8000"),
        ("config.toml", "baseURL = '/'", "`hugo server`", "http://localhost:1313"),
        ("_config.yml", "# port: 1\nport: 4100", "`jekyll serve`", "http://localhost:4100"),
        (".eleventy.js", "", "`npx @11ty/eleventy --serve`", "http://localhost:8080"),
        ("angular.json", "{}", "`npx ng serve`", "http://localhost:4200"),
        ("index.html", "", "", "."),
        ("my site/index.html", "", "", "'./my site'"),
    ] {
        let project = Project::new();
        project.write(file, text);
        let start = if start.is_empty() { String::new() } else { format!("start {start}, ") };
        let said = project.ok(&["init"]);
        assert!(said.contains(&format!("then {start}run `remarq preview {target}` and click")), "{said}");
    }
}
