//! Writes the generated parts of the packages. `scripts/package-web` and `scripts/package-c` run it.

mod csharp;
mod options;
mod typescript;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use clap::Parser;

#[derive(Parser)]
enum Job {
    /// Write the JavaScript that loads a WebAssembly file, and its types, into a folder
    Glue { wasm: PathBuf, name: String, folder: PathBuf },
    /// Write the TypeScript types of the options to a file
    Typescript { file: PathBuf },
    /// Write the C header of the library's crate to a file
    Header { library: PathBuf, file: PathBuf },
    /// Write the C# declarations of the library's crate, and of the options, into a folder
    Csharp { library: PathBuf, folder: PathBuf },
}

fn main() -> Result<()> {
    match Job::parse() {
        Job::Glue { wasm, name, folder } => wasm_bindgen_cli_support::Bindgen::new()
            .input_path(wasm)
            .out_name(&name)
            .web(true)?
            .typescript(true)
            .remove_name_section(true)
            .omit_default_module_path(true)
            .generate(folder),
        Job::Typescript { file } => Ok(fs::write(file, typescript::declare(&options::all()))?),
        Job::Header { library, file } => {
            let config = cbindgen::Config::from_file(library.join("cbindgen.toml"));
            let header = cbindgen::Builder::new().with_config(config.map_err(|it| anyhow!(it))?);
            header.with_src(library.join("src/lib.rs")).generate()?.write_to_file(file);
            Ok(())
        }
        Job::Csharp { library, folder } => {
            fs::write(folder.join("Options.cs"), csharp::declare(&options::for_games()))?;
            write_imports(&library, &folder.join("Native.cs"))
        }
    }
}

fn write_imports(library: &Path, file: &Path) -> Result<()> {
    let mut sources = Vec::new();
    for entry in fs::read_dir(library.join("src"))? {
        sources.push(entry?.path());
    }
    sources.sort();
    let mut imports = csbindgen::Builder::default()
        .csharp_namespace("Gridwise.Interop")
        .csharp_class_name("Native")
        .csharp_dll_name("gridwise_c")
        // On iOS, Unity links the library into the game.
        .csharp_dll_name_if("UNITY_IOS && !UNITY_EDITOR", "__Internal")
        .csharp_use_function_pointer(false);
    for source in sources {
        imports = imports.input_extern_file(source);
    }
    imports.generate_csharp_file(file).map_err(|error| anyhow!("{error}"))
}
