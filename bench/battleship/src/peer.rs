//! The baseline: `counter.cpp` of the reference data, a frontier dynamic program.

use std::io::Write;
use std::process::{Command, Stdio};

use gridwise_battleship::Position;
use tempfile::TempDir;

use crate::Result;

pub(crate) struct Peer(TempDir);

impl Peer {
    /// Compiles it where it lies, with `CXX` or else `g++`.
    pub(crate) fn build() -> Result<Self> {
        let source = gridwise_testkit::data_root().join("battleship/counter.cpp");
        if !source.is_file() {
            return Err("the reference data is absent".into());
        }
        let folder = tempfile::tempdir()?;
        let mut compiler = Command::new(std::env::var_os("CXX").unwrap_or_else(|| "g++".into()));
        compiler.arg("-O2").arg(source).arg("-o").arg(folder.path().join("counter"));
        if compiler.status()?.success() {
            Ok(Self(folder))
        } else {
            Err("it did not compile".into())
        }
    }

    /// The number of layouts, and then the count on each square.
    pub(crate) fn count(&self, position: &Position) -> Result<Vec<u128>> {
        let rules = position.rules();
        let fleet: Vec<String> = rules.fleet().iter().map(usize::to_string).collect();
        let mut input = format!("{} {} {} ", rules.width(), rules.height(), rules.touching());
        input += &format!("{} {}\n", fleet.len(), fleet.join(" "));
        for row in position.marks().rows() {
            input.extend(row.iter().map(|mark| mark.symbol()).chain(['\n']));
        }
        let mut command = Command::new(self.0.path().join("counter"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        child.stdin.take().ok_or("no stdin")?.write_all(input.as_bytes())?;
        let output = String::from_utf8(child.wait_with_output()?.stdout)?;
        output.split_whitespace().map(|count| Ok(count.parse()?)).collect()
    }
}
