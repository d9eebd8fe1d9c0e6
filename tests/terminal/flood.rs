//! A megabyte of talk at full speed, with the heap measured.
#![allow(unsafe_code)]

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
    sync::Arc,
    time::Duration,
};

use cchess::internals::{
    app::{Home, Incoming},
    host::disk::RealDisk,
    machine::HostEvent,
};

use crate::{on_a_service, read};

thread_local! {
    /// By thread, since tests run side by side.
    static HEAP_BYTES: Cell<isize> = const { Cell::new(0) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every call is passed on to the system's allocator as it came.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HEAP_BYTES.set(HEAP_BYTES.get() + layout.size() as isize);
        // SAFETY: as above.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        HEAP_BYTES.set(HEAP_BYTES.get() - layout.size() as isize);
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}

#[test]
fn a_megabyte_at_115200_arrives_whole_on_time_and_in_flat_memory() {
    let folder = tempfile::tempdir().unwrap();
    let (mut rig, home) = on_a_service(|config| {
        config.home = Home { disk: Arc::new(RealDisk), folder: folder.path().into() };
        config.line.iter_mut().for_each(|line| line.speed = Some(115_200));
    });
    rig.menu("Controls", "Transcript");
    rig.run("key Enter");
    let talk: String =
        (0..16_384).map(|number| format!("(U{number:05}) {number:-<54}\r")).collect();
    assert_eq!(talk.len(), 1 << 20);

    let began = rig.now;
    let (mut rest, mut peaks) = (talk.as_bytes(), [isize::MIN; 2]);
    while !rest.is_empty() {
        let bytes = rest.split_off(..rig.machine.room().min(rest.len())).unwrap();
        rig.handle(HostEvent::Line(Incoming::Bytes(bytes.to_vec())));
        rig.pass(Duration::from_millis(20));
        let half = usize::from(rest.len() < talk.len() / 2);
        peaks[half] = peaks[half].max(HEAP_BYTES.get());
    }
    let on_the_wire = Duration::from_secs(10 << 20) / 115_200;
    rig.pass(began + on_the_wire - Duration::from_millis(30) - rig.now);
    assert!(!rig.status().shows("16383-"));
    rig.pass(Duration::from_millis(60));

    rig.assert_shows("16383-");
    assert!(read(&home, "CCHESS.LOG") == talk.replace('\r', "\n"), "the transcript differs");
    let growth = peaks[1] - peaks[0];
    assert!(growth < 16 << 10, "the second half took {growth} bytes more than the first");
}
