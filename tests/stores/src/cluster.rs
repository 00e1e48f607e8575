//! A PostgreSQL server of its own, on loopback.

use std::net::TcpListener;
use std::os::unix::fs::chown;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

/// PostgreSQL refuses to run as root.
const NOBODY: u32 = 65534;

pub struct Cluster {
    folder: TempDir,
    port: u16,
}

impl Cluster {
    pub(crate) fn new() -> Self {
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let cluster = Self { folder: TempDir::new().unwrap(), port };
        cluster.give(cluster.folder.path());
        cluster.run(
            "initdb",
            &["--no-sync", "--auth=trust", "--username=tollbar", "--encoding=UTF8", "--locale=C"],
        );
        cluster.start("");
        cluster
    }

    pub fn url(&self) -> String {
        format!("postgres://tollbar@127.0.0.1:{}/postgres", self.port)
    }

    /// Writes a file among the server's, which only the server can read.
    pub fn write(&self, name: &str, content: &str) {
        let path = self.folder.path().join(name);
        std::fs::write(&path, content).unwrap();
        std::fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o600))
            .unwrap();
        self.give(&path);
    }

    pub fn start(&self, settings: &str) {
        let options = format!("-p {} -h 127.0.0.1 -k '' {settings}", self.port);
        self.run("pg_ctl", &["start", "--wait", "--log=server.log", "-o", &options]);
    }

    /// With no checkpoint, as in a crash.
    pub fn stop(&self) {
        self.run("pg_ctl", &["stop", "--wait", "--mode=immediate"]);
    }

    /// Runs as the server's user.
    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(&self.folder).env("PGDATA", self.folder.path());
        if rustix::process::geteuid().is_root() {
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    }

    fn give(&self, path: &Path) {
        if rustix::process::geteuid().is_root() {
            chown(path, Some(NOBODY), Some(NOBODY)).unwrap();
        }
    }

    fn run(&self, program: &str, arguments: &[&str]) {
        let output = self.command(find(program)).args(arguments).output();
        let output =
            output.expect("PostgreSQL is missing; install your system's `postgresql` package");
        assert!(output.status.success(), "{program}: {}", String::from_utf8_lossy(&output.stderr));
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        let _ = self.command(find("pg_ctl")).args(["stop", "--wait", "--mode=immediate"]).output();
    }
}

/// Debian keeps the server's programs off the search path.
fn find(program: &str) -> PathBuf {
    let versions = std::fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
    versions
        .map(|it| it.path().join("bin").join(program))
        .filter(|it| it.exists())
        .max()
        .unwrap_or(program.into())
}
