//! This module finds serial ports as sysfs and procfs describe them, under a root that tests can
//! fake.

use std::{fs, os::unix::fs::MetadataExt, path::Path};

use rustix::fs::{Access, access, major, minor};

use super::usb_name;
use crate::{host::line::error::PortError, link::PortInfo};

pub fn ports(root: &Path) -> Vec<PortInfo> {
    let terminals = fs::read_dir(root.join("sys/class/tty")).into_iter().flatten().flatten();
    terminals.filter_map(|entry| describe(root, &entry.path())).collect()
}

fn describe(root: &Path, terminal: &Path) -> Option<PortInfo> {
    let name = terminal.file_name()?.to_str()?;
    let hardware = fs::canonicalize(terminal.join("device")).ok();
    // Consoles have no device behind them, and type 0 is a UART that is not fitted.
    let fitted = hardware.is_some() && read(&terminal.join("type")).as_deref() != Some("0");
    if !fitted && !name.starts_with("rfcomm") {
        return None;
    }
    let usb =
        hardware.iter().flat_map(|path| path.ancestors()).find(|up| up.join("idVendor").exists());
    let usb_name =
        usb.map(|usb| usb_name(read(&usb.join("manufacturer")), read(&usb.join("product"))));
    let (device, path) = (root.join("dev").join(name), format!("/dev/{name}"));
    if !device.exists() {
        return None;
    }
    let problem = match access(&device, Access::READ_OK | Access::WRITE_OK) {
        Ok(()) => holder(root, &device)
            .map(|holder| PortError::Busy { path: path.clone(), holder: Some(holder) }),
        Err(_) => Some(PortError::Forbidden(path.clone())),
    };
    Some(PortInfo { path, usb_name, problem: problem.map(|error| error.to_string()) })
}

/// Names the living program that has locked a device, with `flock` or with a UUCP lock file.
pub fn holder(root: &Path, device: &Path) -> Option<String> {
    let device = fs::canonicalize(device).ok()?;
    let facts = fs::metadata(&device).ok()?;
    // See proc_locks(5): "1: FLOCK ADVISORY WRITE 1234 00:05:87 0 EOF".
    let inode = format!("{:02x}:{:02x}:{}", major(facts.dev()), minor(facts.dev()), facts.ino());
    let locks = read(&root.join("proc/locks")).unwrap_or_default();
    let flocked =
        locks.lines().find_map(|lock| match lock.split_whitespace().collect::<Vec<_>>()[..] {
            [_, "FLOCK", _, _, process, file, ..] if file == inode => Some(process.to_owned()),
            _ => None,
        });
    let lock_file = root.join(format!("var/lock/LCK..{}", device.file_name()?.to_str()?));
    let process: u32 =
        flocked.or_else(|| read(&lock_file))?.split_whitespace().next()?.parse().ok()?;
    let program = read(&root.join(format!("proc/{process}/comm")))?;
    Some(format!("{} (process {process})", program.replace(char::is_control, " ")))
}

fn read(path: &Path) -> Option<String> {
    // Anyone can put a pipe in the lock folder, and reading that would never end.
    if !path.is_file() {
        return None;
    }
    let bytes = fs::read(path).ok()?;
    Some(String::from_utf8_lossy(&bytes).trim().to_owned())
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::symlink;

    use super::{super::in_order, *};

    #[test]
    fn fitted_ports_are_listed_with_their_names_and_holders() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path();
        let write = |path: &str, text: &str| {
            fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
            fs::write(root.join(path), text).unwrap();
        };
        for (name, hardware, kind) in [
            ("ttyS10", "pnp", "4"),
            ("ttyS2", "pnp", "4"),
            ("ttyS3", "pnp", "0"),
            ("ttyUSB0", "usb/1-1:1.0/ttyUSB0", ""),
            ("tty1", "absent", ""),
        ] {
            write(&format!("dev/{name}"), "");
            write(&format!("sys/class/tty/{name}/type"), kind);
            let link = root.join(format!("sys/class/tty/{name}/device"));
            symlink(root.join("sys/devices").join(hardware), link).unwrap();
        }
        write("sys/devices/pnp/uevent", "");
        write("sys/devices/usb/1-1:1.0/ttyUSB0/uevent", "");
        write("sys/devices/usb/idVendor", "0403\n");
        write("sys/devices/usb/manufacturer", "FTDI\n");
        write("sys/devices/usb/product", "FT232R\x1b USB UART\n");
        write("var/lock/LCK..ttyS2", "        77\n");
        write("proc/77/comm", "minicom\n");
        write("var/lock/LCK..ttyS10", "        78\n");

        let port = |path: &str, usb_name: Option<&str>, problem| PortInfo {
            path: path.to_owned(),
            usb_name: usb_name.map(str::to_owned),
            problem,
        };
        let busy = PortError::Busy {
            path: "/dev/ttyS2".into(),
            holder: Some("minicom (process 77)".into()),
        }
        .to_string();
        let expected = [
            port("/dev/ttyUSB0", Some("FTDI FT232R USB UART"), None),
            port("/dev/ttyS2", None, Some(busy)),
            port("/dev/ttyS10", None, None),
        ];
        assert_eq!(in_order(ports(root)), expected);
        assert_eq!(ports(&root.join("nowhere")), []);
    }
}
