//! A new file that gives the same access as the one that it is to replace.

use std::fs::{self, File, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, fchown};
use std::path::Path;

pub(crate) fn create_like(path: &Path, original: &Path) -> io::Result<File> {
    let old = fs::metadata(original)?;
    // Whoever opened it before it has its rights could read it afterwards.
    let file = File::options().write(true).create_new(true).mode(0o600).open(path)?;
    // Only root may give a file away; others keep at least its group.
    let _ = fchown(&file, Some(old.uid()), Some(old.gid()))
        .or_else(|_| fchown(&file, None, Some(old.gid())));
    // Another group gets no more than everyone had.
    let group_limit = if file.metadata()?.gid() == old.gid() { 0o7 } else { old.mode() & 0o7 };
    let mode = Permissions::from_mode(old.mode() & (0o7707 | group_limit << 3));
    copy_rights(original, &file, mode, group_limit as u8)?;
    Ok(file)
}

/// Linux keeps the ACL among the extended attributes.
#[cfg(target_os = "linux")]
fn copy_rights(original: &Path, file: &File, mode: Permissions, group_limit: u8) -> io::Result<()> {
    use rustix::fs::{XattrFlags, fremovexattr, fsetxattr, getxattr, listxattr};
    const ACL: &[u8] = b"system.posix_acl_access";
    const OWNING_GROUP: u8 = 4;
    const LONGEST: usize = 64 << 10;

    let (mut names, mut value) = (vec![0; LONGEST], vec![0; LONGEST]);
    let length = match listxattr(original, &mut names[..]) {
        Err(rustix::io::Errno::NOTSUP) => 0,
        listed => listed?,
    };
    let names: Vec<&[u8]> = names[..length].split(|&byte| byte == 0).collect();
    // An ACL sets the mode too. Without one, none is taken over from the folder.
    if !names.contains(&ACL) {
        let _ = fremovexattr(file, ACL);
        file.set_permissions(mode)?;
    }
    // The others, such as a signature, are about the old content.
    let lasts = |name: &&[u8]| {
        name.starts_with(b"user.") || name.starts_with(b"system.") || *name == b"security.selinux"
    };
    for name in names.into_iter().filter(lasts) {
        let copied = getxattr(original, name, &mut value[..]).and_then(|length| {
            let entries = value[..length].rchunks_exact_mut(8);
            for entry in entries.filter(|entry| name == ACL && entry[0] == OWNING_GROUP) {
                entry[2] &= group_limit;
            }
            fsetxattr(file, name, &value[..length], XattrFlags::empty())
        });
        if name == ACL {
            copied?;
        }
    }
    Ok(())
}

#[cfg(target_os = "macos")]
#[expect(unsafe_code, reason = "only copyfile reaches an ACL here")]
fn copy_rights(original: &Path, file: &File, mode: Permissions, _: u8) -> io::Result<()> {
    use rustix::fs::{CopyfileFlags, copyfile_state_alloc, copyfile_state_free, fcopyfile};

    let (old, state) = (File::open(original)?, copyfile_state_alloc()?);
    // SAFETY: the state was just allocated, and is not used once it is freed.
    let copied = unsafe {
        let _ = fcopyfile(&old, file, state, CopyfileFlags::XATTR);
        fcopyfile(&old, file, state, CopyfileFlags::ACL).and(copyfile_state_free(state))
    };
    super::own::unless_unsupported(copied.map_err(Into::into), || Ok(()))?;
    file.set_permissions(mode)
}
