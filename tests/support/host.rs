//! A git host on loopback: `git http-backend` behind a password, with faults to switch on.

#![allow(dead_code, reason = "each test program uses its own part of this")]

use std::io::Write;
use std::process::Stdio;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};

use tiny_http::{Header, Request, Response, Server};

use crate::sandbox::{Ran, Sandbox, Team};

pub const PASSWORD: &str = "open-sesame";
/// `pat:open-sesame`
const AUTHORIZATION: &str = "Basic cGF0Om9wZW4tc2VzYW1l";

#[derive(Clone, Copy, PartialEq, Default)]
pub enum Fault {
    #[default]
    None,
    /// It takes each request, and says nothing.
    Hangs,
    /// It takes a push, and does not say so.
    HangsAfterPush,
    ReadOnly,
}

#[derive(Default)]
pub struct Traffic {
    pub fault: Mutex<Fault>,
    /// Those that had the password.
    pub requests: AtomicUsize,
    pub bytes: AtomicUsize,
    /// Those that got no reply.
    pub held: Mutex<Vec<Request>>,
}

pub struct Host {
    pub team: Arc<Team>,
    pub address: String,
    pub traffic: Arc<Traffic>,
    server: Arc<Server>,
}

fn serve(team: &Team, traffic: &Traffic, mut request: Request) {
    let header = |name: &'static str| {
        let found = request.headers().iter().find(|header| header.field.equiv(name));
        found.map(|header| header.value.to_string()).unwrap_or_default()
    };
    if header("Authorization") != AUTHORIZATION {
        let challenge: Header = "WWW-Authenticate: Basic realm=\"git\"".parse().unwrap();
        return drop(request.respond(Response::empty(401).with_header(challenge)));
    }
    traffic.requests.fetch_add(1, SeqCst);
    let (url, fault) = (request.url().to_owned(), *traffic.fault.lock().unwrap());
    let (path, query) = url.split_once('?').unwrap_or((&url, ""));
    // Any number of repositories are the same one.
    let Some((_, path)) = path.strip_prefix("/acme/").and_then(|path| path.split_once('/')) else {
        return drop(request.respond(Response::empty(404)));
    };
    match fault {
        Fault::Hangs => return traffic.held.lock().unwrap().push(request),
        Fault::ReadOnly if url.contains("receive-pack") => {
            return drop(request.respond(Response::empty(403)));
        }
        _ => {}
    }
    let mut backend = team.server.command("git");
    backend.arg("http-backend").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    backend.env("GIT_PROJECT_ROOT", team.server.path("")).envs([
        ("GIT_HTTP_EXPORT_ALL", "1".into()),
        ("REMOTE_USER", "pat".into()),
        ("PATH_INFO", format!("/{path}")),
        ("QUERY_STRING", query.into()),
        ("REQUEST_METHOD", request.method().to_string()),
        ("CONTENT_TYPE", header("Content-Type")),
        ("HTTP_CONTENT_ENCODING", header("Content-Encoding")),
        ("GIT_PROTOCOL", header("Git-Protocol")),
    ]);
    let (mut backend, mut body) = (backend.spawn().unwrap(), Vec::new());
    let _ = request.as_reader().read_to_end(&mut body);
    let _ = backend.stdin.take().unwrap().write_all(&body);
    let output = backend.wait_with_output().unwrap().stdout;
    if fault == Fault::HangsAfterPush && path == "git-receive-pack" {
        return traffic.held.lock().unwrap().push(request);
    }
    traffic.bytes.fetch_add(output.len(), SeqCst);
    let end = output.windows(4).position(|four| four == b"\r\n\r\n").unwrap();
    let mut response = Response::from_data(&output[end + 4..]);
    String::from_utf8_lossy(&output[..end])
        .lines()
        .for_each(|line| response.add_header(line.parse::<Header>().unwrap()));
    let _ = request.respond(response);
}

impl Host {
    pub fn of(team: Team) -> Self {
        team.server.git("config uploadpack.allowFilter true");
        let (team, traffic) = (Arc::new(team), Arc::<Traffic>::default());
        let server = Arc::new(Server::http("127.0.0.1:0").unwrap());
        let address = format!("http://{}/acme/shop.git", server.server_addr());
        let (own, shared) = (Arc::clone(&server), (Arc::clone(&team), Arc::clone(&traffic)));
        std::thread::spawn(move || {
            for request in own.incoming_requests() {
                let (team, traffic) = shared.clone();
                std::thread::spawn(move || serve(&team, &traffic, request));
            }
        });
        Self { team, address, traffic, server }
    }

    /// Dana has shared these files, and listed Pat, who has no clone and has not signed in.
    pub fn start(files: &[(&str, &str)]) -> (Self, Sandbox, Sandbox) {
        let ((team, dana), pat) = (Team::start(files), Sandbox::of("Pat"));
        dana.json(0, &["people", "add", "Pat", pat.json(0, &["whoami"])["key"].as_str().unwrap()]);
        dana.push();
        (Self::of(team), dana, pat)
    }

    pub fn set(&self, fault: Fault) {
        *self.traffic.fault.lock().unwrap() = fault;
        self.traffic.held.lock().unwrap().clear();
    }

    /// Gives git on that computer the login.
    pub fn sign_in(&self, computer: &Sandbox) {
        let helper = format!("!echo username=pat && echo password={PASSWORD} && :");
        computer.write("../gitconfig", format!("[credential]\nhelper = \"{helper}\"\n"));
    }

    /// An agent's computer, with a clone that has a new branch.
    pub fn agent_on(&self, branch: &str) -> Sandbox {
        let agent = self.clone_with("--depth 1");
        agent.git(&format!("switch -qc {branch}"));
        agent
    }

    pub fn clone_with(&self, options: &str) -> Sandbox {
        let computer = Sandbox::of("Robo");
        self.sign_in(&computer);
        computer.git(&format!("clone -q {} . {options}", self.address));
        computer
    }

    /// What git prints in the host's own repository.
    pub fn says(&self, words: &str) -> String {
        let Ran { code: 0, out, .. } = self.team.server.try_git(words) else {
            panic!("git {words} failed")
        };
        out.trim_end().into()
    }

    /// Runs before each push is taken, and refuses it by failing.
    pub fn on_push(&self, script: &str) {
        self.team.server.install("hook", script);
        let hook = self.team.server.write("hooks/pre-receive", "");
        std::fs::rename(self.team.server.path("../bin/hook"), hook).unwrap();
    }

    /// The gate's exit code in a new clone.
    pub fn gate(&self, branch: &str) -> i32 {
        self.team.clone_as("CI", &format!("-b {branch}")).run(&["gate"]).code
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.server.unblock();
        self.set(Fault::None);
    }
}
