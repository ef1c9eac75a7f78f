//! `serve`, through HTTP and in Chromium.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::support::{Printed, Workspace, read_csv, repository, signal};

const CONFIG: &str = "games = 30\ntime.turn_ms = 0\n\
    players = [{ kind = 'random', name = '=<b> & é' }, { kind = 'greedy' }]";

pub struct Server {
    process: Child,
    /// Like `127.0.0.1:2048`.
    address: String,
    pub workspace: Workspace,
}

impl Server {
    fn start() -> Self {
        Self::start_in(Workspace::with_config(CONFIG))
    }

    pub fn start_in(workspace: Workspace) -> Self {
        let mut command = workspace.command("serve --port 0 --no-open");
        command.stdout(Stdio::piped()).stderr(Stdio::null());
        let (mut process, mut line) = (command.spawn().unwrap(), String::new());
        let mut stdout = BufReader::new(process.stdout.take().unwrap());
        stdout.read_line(&mut line).unwrap();
        let address = line.trim_start_matches("http://").replace("/\n", "");
        Self {
            process,
            address,
            workspace,
        }
    }

    /// Stops it as Ctrl-C does. Returns the exit code.
    pub fn stop(&mut self) -> Option<i32> {
        signal("INT", self.process.id());
        self.process.wait().unwrap().code()
    }

    /// Sends a request, and does not wait for the reply.
    pub fn begin(&self, line: &str, headers: &[&str], body: &str) -> TcpStream {
        let mut request = format!("{line} HTTP/1.1\r\nConnection: close\r\n");
        let (host, length) = (
            format!("Host: {}", self.address),
            format!("Content-Length: {}", body.len()),
        );
        for usual in [&*host, &length, "Content-Type: application/json"] {
            let name = usual.split_once(':').unwrap().0;
            if !headers.iter().any(|header| header.starts_with(name)) {
                request += &format!("{usual}\r\n");
            }
        }
        request.extend(headers.iter().map(|header| format!("{header}\r\n")));
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let request = format!("{request}\r\n{body}");
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    /// The status, and the rest of the reply.
    fn send(&self, line: &str, headers: &[&str], body: &str) -> (u16, String) {
        let (mut stream, mut reply) = (self.begin(line, headers, body), String::new());
        stream.read_to_string(&mut reply).unwrap();
        (reply[9..12].parse().unwrap(), reply)
    }

    /// A GET if there is no body. It is repeated while the server is busy, and must then succeed.
    pub fn call(&self, path: &str, body: Option<Value>) -> Value {
        let method = if body.is_some() { "POST" } else { "GET" };
        let body = body.map(|body| body.to_string()).unwrap_or_default();
        loop {
            match self.send(&format!("{method} /api/{path}"), &[], &body) {
                (409, _) => {}
                (200, reply) => return reply.split_once("\r\n\r\n").unwrap().1.parse().unwrap(),
                (_, reply) => panic!("{path}: {reply}"),
            }
        }
    }

    pub fn open(&self, game: Value) -> (String, Value) {
        let opened = self.call("games", Some(game));
        (format!("games/{}", opened["id"].as_str().unwrap()), opened)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[test]
fn another_site_cannot_drive_the_server() {
    let server = Server::start();
    assert!(server.address.starts_with("127.0.0.1:"));
    let own_origin = format!("Origin: http://{}", server.address);
    for (headers, status) in [
        (&[&*own_origin, "Sec-Fetch-Site: same-origin"][..], 200),
        (&["Host: LocalHost:9", "Origin: http://localhost:9"], 200),
        (&["Host: site.example"], 403),
        (&["Host: localhost.site.example:2048"], 403),
        (&["Host: localhost:1@site.example"], 403),
        (&["Origin: http://site.example"], 403),
        (&["Origin: http://127.0.0.1:1"], 403),
        (&["Origin: null"], 403),
        (&["Sec-Fetch-Site: same-site"], 403),
        (&["Content-Type: text/plain"], 415),
    ] {
        let (got, reply) = server.send("GET /api/choices", headers, "");
        assert_eq!(
            got,
            if status == 403 { 403 } else { 200 },
            "{headers:?}: {reply}"
        );
        let (got, reply) = server.send("POST /api/games/none", headers, r#"{"action":"undo"}"#);
        assert_eq!(
            got,
            if status == 200 { 404 } else { status },
            "{headers:?}: {reply}"
        );
    }
    let (status, page) = server.send("GET /", &["Sec-Fetch-Site: cross-site"], "");
    assert!(
        status == 200 && page.contains("frame-ancestors 'none'"),
        "{page}"
    );
}

#[test]
fn a_bad_request_gets_its_reason() {
    let server = Server::start();
    let (game, _) = server.open(json!({ "seed": "1", "game": 1 }));
    let refuses = |line: &str, body: &str, status: u16, reason: &str| {
        let (got, reply) = server.send(line, &[], body);
        assert!(
            got == status && reply.contains(reason),
            "{line} {body}: {reply}"
        );
    };
    for (fields, reason) in [
        (r#""size": "9""#, "`size`: expected a size"),
        (r#""preset": "odd""#, "`preset`: expected"),
        (r#""computer": "randon""#, "did you mean `random`"),
        (r#""player": "greedy:goal=empty""#, "no Player on offer"),
        (r#""player": "command""#, "no Player on offer"),
        (r#""command": ["true"]"#, "unknown field `command`"),
        (r#""history": [["left", [[9, 9, 2]]]]"#, "`history`: turn 1"),
        (r#""history": [["left", [[0, 0, 3]]]]"#, "3 is not a tile"),
    ] {
        let body = format!(r#"{{ "seed": "1", "game": 1, {fields} }}"#);
        refuses("POST /api/games", &body, 400, reason);
    }
    for (body, reason) in [
        ("", "cannot read the body"),
        (
            r#"{"action": "slide", "direction": "in"}"#,
            "expected up, down",
        ),
        (
            r#"{"action": "step", "player": "greedy", "turns": 1001}"#,
            "1 to 1000",
        ),
        (r#"{"action": "step", "turns": 1}"#, "`player` is missing"),
    ] {
        refuses(&format!("POST /api/{game}"), body, 400, reason);
    }
    refuses(
        "POST /api/games",
        r#"{"seed": "-1", "game": 1}"#,
        400,
        "`seed`",
    );
    refuses("GET /api/games", "", 405, "takes POST");
    refuses("GET /api/standings", "", 400, "`run` is missing");
    refuses("GET /../arena.toml", "", 404, "there is nothing at");

    server.workspace.ok("run --games 1 --out elsewhere");
    server.workspace.ok("run --games 1");
    for run in ["../elsewhere", "..%2Felsewhere", "arena-001/."] {
        refuses(
            &format!("GET /report?run={run}"),
            "",
            404,
            "there is no run",
        );
    }
    let (status, reply) = server.send("POST /api/games", &["Content-Length: 1048577"], "");
    assert!(status == 413 && reply.contains("1 MiB"), "{reply}");
}

#[test]
fn slow_clients_delay_no_other_and_a_port_in_use_is_named() {
    let server = Server::start();
    let head = format!("POST /api/games HTTP/1.1\r\nHost: {}\r\n", server.address);
    let with_body = format!("{head}Content-Type: application/json\r\nContent-Length: 9\r\n\r\n{{");
    let stall = |start: &&String| {
        let mut stream = TcpStream::connect(&server.address).unwrap();
        stream.write_all(start.as_bytes()).unwrap();
        stream
    };
    let stalled: Vec<_> = [&head, &with_body]
        .iter()
        .cycle()
        .take(60)
        .map(stall)
        .collect();
    assert_eq!(server.call("choices", None)["players"][1], "greedy");
    // If the reply had waited for them, they would have timed out by now.
    stalled[0].set_nonblocking(true).unwrap();
    assert!(stalled[0].peek(&mut [0]).is_err());

    let port = server.address.rsplit(':').next().unwrap();
    let printed = server
        .workspace
        .arena(&format!("serve --no-open --port {port}"));
    assert_eq!(printed.code, Some(1));
    assert!(printed.stderr.contains(&format!("port {port} is in use")));
}

#[test]
fn watching_and_replaying_give_the_games_of_the_run() {
    let server = Server::start();
    assert_eq!(server.call("runs", None)["runs"], json!([]));
    server.workspace.ok("run");
    let games_file = "results/arena-001/games.csv";
    let mut scores: Vec<u64> = (read_csv(server.workspace.path(games_file)).iter())
        .map(|row| row["score"].parse().unwrap())
        .collect();
    scores.sort_unstable();
    // As if the run were in the middle of a row.
    let torn = server.workspace.read(games_file) + "greedy,random,1,31,99";
    server.workspace.write(games_file, torn);

    let standings = server.call("standings?run=arena-001", None);
    assert_eq!([&standings["played"], &standings["planned"]], [60, 60]);
    let listed = (0..3).flat_map(|page| {
        let page = server.call(&format!("rows?run=arena-001&order=worst&page={page}"), None);
        page["rows"].as_array().unwrap().clone()
    });
    assert!(listed.map(|row| row["score"].as_u64().unwrap()).eq(scores));

    let who = "run=arena-001&player=%3D%3Cb%3E+%26+%C3%A9&computer=random&game=7";
    let row = &server.call(&format!("rows?{who}"), None)["rows"][0];
    let stored = &server.call(&format!("replay?{who}"), None)["frames"];
    let (game, mut state) = server.open(json!({ "seed": "1", "game": 7, "player": row["player"] }));
    let mut watched = state["frames"].as_array().unwrap().clone();
    while state["end"].is_null() {
        state = server.call(&game, Some(json!({ "action": "step", "turns": 50 })));
        watched.extend_from_slice(state["frames"].as_array().unwrap());
    }
    assert_eq!(watched.last().unwrap()["score"], row["score"]);
    assert_eq!(Value::from(watched), *stored);
}

#[test]
#[ignore = "needs Node.js, Chromium and Firefox"]
fn the_page_works_in_a_browser() {
    let files = [
        "play",
        "saved-games",
        "watch",
        "results",
        "runs",
        "controls",
    ];
    let mut node = Command::new("node");
    node.current_dir(repository());
    node.env("ARENA2048", env!("CARGO_BIN_EXE_arena2048"));
    node.args(["--test", "--test-concurrency=1", "--test-reporter=spec"])
        .args(files.map(|name| format!("tests/browser/{name}.test.js")));
    let printed = Printed::from(node.output().unwrap());
    assert_eq!(
        printed.code,
        Some(0),
        "{}{}",
        printed.stdout,
        printed.stderr
    );
}
