//! This module bounds the loop in which `pixels` asks the window for an image to draw in.
//!
//! While the window's size is not the one that `pixels` was told, it configures the surface again
//! and again, and nothing but a lost device ends that. Each configuring runs the callbacks of
//! `Queue::on_submitted_work_done`, on the same thread and while no image is held. Such a callback
//! counts the retries, and destroys the device at the limit. Destroying it from another thread
//! would not do: wgpu cannot clean up a surface whose image was held at that moment.

use std::sync::{
    Arc, Weak,
    atomic::{AtomicBool, Ordering},
};

use pixels::{Pixels, wgpu};

/// One retry is enough for a surface that is merely out of date.
const MOST_RETRIES: u32 = 3;

/// A limit serves one frame.
pub(super) struct RetryLimit {
    device: wgpu::Device,
    queue: wgpu::Queue,
    has_image: AtomicBool,
    was_reached: AtomicBool,
}

impl RetryLimit {
    pub fn new(pixels: &Pixels) -> Arc<Self> {
        let limit = Arc::new(Self {
            device: pixels.device().clone(),
            queue: pixels.queue().clone(),
            has_image: AtomicBool::new(false),
            was_reached: AtomicBool::new(false),
        });
        limit.await_retry(1);
        limit
    }

    /// Call this once the window has given an image, since submitting runs the callbacks too.
    pub fn lift(&self) {
        self.has_image.store(true, Ordering::Relaxed);
    }

    pub fn was_reached(&self) -> bool {
        self.was_reached.load(Ordering::Relaxed)
    }

    fn await_retry(self: &Arc<Self>, number: u32) {
        // The queue holds the callback, so the callback must not hold the queue.
        let limit: Weak<Self> = Arc::downgrade(self);
        self.queue.on_submitted_work_done(move || {
            if let Some(limit) = limit.upgrade() {
                limit.count_retry(number);
            }
        });
    }

    fn count_retry(self: &Arc<Self>, number: u32) {
        if self.has_image.load(Ordering::Relaxed) {
            return;
        }
        if number <= MOST_RETRIES {
            self.await_retry(number + 1);
        } else {
            self.was_reached.store(true, Ordering::Relaxed);
            self.device.destroy();
        }
    }
}
