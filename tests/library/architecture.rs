//! The source tree is as `docs/architecture.md` says.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path()).collect()
}

fn files(path: &Path) -> Vec<PathBuf> {
    if path.is_dir() {
        entries(path).iter().flat_map(|entry| files(entry)).collect()
    } else {
        vec![path.into()]
    }
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap().to_str().unwrap().into()
}

/// The names that follow `prefix` in the code at a path, tests aside.
fn named_after(prefix: &str, path: &Path) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for file in files(path).iter().filter(|file| !file.to_str().unwrap().contains("tests")) {
        let text = fs::read_to_string(file).unwrap();
        let code: String = text.lines().filter(|line| !line.trim().starts_with("//")).collect();
        for after in code.split(prefix).skip(1) {
            let list = after.strip_prefix('{').map(|list| list.split('}').next().unwrap());
            for item in list.map_or(vec![after], |list| list.split(',').collect()) {
                names.insert(
                    item.trim().chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect(),
                );
            }
        }
    }
    names
}

#[test]
fn each_module_uses_what_the_table_says() {
    let table = include_str!("../../docs/architecture.md")
        .lines()
        .filter(|line| line.starts_with("| `src/"));
    let mut listed = BTreeSet::from(["lib", "testing", "bin", "encodings"].map(String::from));
    for row in table.filter(|row| !row.contains("src/bin")) {
        let fields: Vec<&str> =
            row.split('|').map(|field| field.trim_matches([' ', '`'])).collect();
        let path = Path::new(fields[1]);
        let mut used = named_after("crate::", path);
        used.remove(&stem(path));
        if !named_after("satoku_encodings::", path).is_empty() {
            used.insert("encodings".into());
        }
        assert_eq!(used, fields[3].split_terminator(", ").map(String::from).collect(), "{path:?}");
        assert!(used.is_subset(&listed), "{path:?} uses a module below it");
        listed.insert(stem(path));
    }
    assert!(entries(Path::new("src")).iter().all(|module| listed.contains(&stem(module))));
}

#[test]
fn no_files_of_a_folder_import_each_other_in_a_circle() {
    let all = files(Path::new("src"));
    for folder in all.iter().map(|file| file.parent().unwrap()).collect::<BTreeSet<_>>() {
        let modules =
            entries(folder).into_iter().filter(|file| file.is_file() && stem(file) != "mod");
        let mut imports: BTreeMap<String, _> =
            modules.map(|file| (stem(&file), named_after("super::", &file))).collect();
        while let Some(leaf) =
            imports.iter().find(|(_, used)| !used.iter().any(|name| imports.contains_key(name)))
        {
            imports.remove(&leaf.0.clone());
        }
        assert!(imports.is_empty(), "{folder:?} {imports:?}");
    }
}
