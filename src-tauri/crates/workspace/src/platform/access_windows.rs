//! A new file that gives the same access as the one that it is to replace.

use std::fs::{self, File};
use std::io;
use std::os::windows::io::FromRawHandle;
use std::path::Path;

use windows::Win32::Foundation::GENERIC_WRITE;
use windows::Win32::Security::{
    DACL_SECURITY_INFORMATION, GetFileSecurityW, PSECURITY_DESCRIPTOR, SECURITY_ATTRIBUTES,
};
use windows::Win32::Storage::FileSystem::{
    CREATE_NEW, CreateFileW, FILE_ATTRIBUTE_NORMAL, FILE_SHARE_DELETE, FILE_SHARE_READ,
};
use windows::core::HSTRING;

/// An ACL takes at most 64 KiB.
const DESCRIPTOR_BYTES: usize = 65 << 10;

/// The ACL is given at creation, which takes no right to change one.
#[expect(unsafe_code, reason = "the standard library has no ACLs")]
pub(crate) fn create_like(path: &Path, original: &Path) -> io::Result<File> {
    // These calls take a long path only in its canonical form.
    let original = fs::canonicalize(original)?;
    let new = original.with_file_name(path.file_name().unwrap_or_default());
    let mut buffer = vec![0_u64; DESCRIPTOR_BYTES / size_of::<u64>()];
    let descriptor = PSECURITY_DESCRIPTOR(buffer.as_mut_ptr().cast());
    // SAFETY: the buffer has the length that is stated, and outlives both calls. The handle is new.
    unsafe {
        let has_acl = GetFileSecurityW(
            &HSTRING::from(&*original),
            DACL_SECURITY_INFORMATION.0,
            Some(descriptor),
            DESCRIPTOR_BYTES as u32,
            &mut 0,
        );
        let attributes = SECURITY_ATTRIBUTES {
            nLength: size_of::<SECURITY_ATTRIBUTES>() as u32,
            lpSecurityDescriptor: descriptor.0,
            bInheritHandle: false.into(),
        };
        let handle = CreateFileW(
            &HSTRING::from(&*new),
            GENERIC_WRITE.0,
            FILE_SHARE_READ | FILE_SHARE_DELETE,
            has_acl.as_bool().then_some(&raw const attributes),
            CREATE_NEW,
            FILE_ATTRIBUTE_NORMAL,
            None,
        );
        let handle = handle.map_err(|_| io::Error::last_os_error())?;
        Ok(File::from_raw_handle(handle.0))
    }
}
