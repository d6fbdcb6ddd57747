//! A save gives nobody new access, and takes nobody's away.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::Path;

use rustix::fs::{XattrFlags, getxattr, setxattr};

use crate::sandbox::{KITES, Sandbox};

const FILE: &str = "kites/clarifications.md";
const ACL: &str = "system.posix_acl_access";

/// The owner and user 4002 may read and write, and the owning group nothing.
fn shared_with_one_user() -> Vec<u8> {
    let entries =
        [(1, 6, u32::MAX), (2, 6, 4002), (4, 0, u32::MAX), (16, 6, u32::MAX), (32, 0, u32::MAX)];
    let entry = |(tag, rights, id): (u8, u8, u32)| [[tag, 0, rights, 0], id.to_le_bytes()].concat();
    2_u32.to_le_bytes().into_iter().chain(entries.into_iter().flat_map(entry)).collect()
}

fn attribute(path: &Path, name: &str) -> Option<Vec<u8>> {
    let mut value = [0; 256];
    getxattr(path, name, &mut value).ok().map(|length| value[..length].into())
}

#[test]
fn the_acl_and_the_extended_attributes_stay() {
    let sandbox = Sandbox::new();
    let path = sandbox.write(FILE, KITES);
    setxattr(&path, ACL, &shared_with_one_user(), XattrFlags::empty()).unwrap();
    setxattr(&path, "user.tag", b"red", XattrFlags::empty()).unwrap();
    sandbox.choose(FILE, "Q1", "A");
    assert_eq!(attribute(&path, ACL), Some(shared_with_one_user()));
    assert_eq!(attribute(&path, "user.tag"), Some(b"red".into()));
}

#[test]
fn a_file_with_no_acl_does_not_gain_its_folders() {
    let sandbox = Sandbox::new();
    let path = sandbox.write(FILE, KITES);
    fs::set_permissions(&path, PermissionsExt::from_mode(0o640)).unwrap();
    let for_new_files = "system.posix_acl_default";
    setxattr(sandbox.path("kites"), for_new_files, &shared_with_one_user(), XattrFlags::empty())
        .unwrap();
    sandbox.choose(FILE, "Q1", "A");
    assert_eq!((attribute(&path, ACL), fs::metadata(&path).unwrap().mode() & 0o777), (None, 0o640));
}
