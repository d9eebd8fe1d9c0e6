//! The watchdog is a thread that acts when a stretch of work on the window's thread lasts too long.

use std::{
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread::{self, JoinHandle},
    time::Duration,
};

enum Order {
    Arm,
    Disarm,
    End,
}

pub struct Watchdog {
    orders: Sender<Order>,
    thread: Option<JoinHandle<()>>,
}

impl Watchdog {
    /// While the watchdog is armed, its thread calls `act` after each `period`.
    pub fn start(period: Duration, act: impl FnMut() + Send + 'static) -> Self {
        let (orders, queue) = mpsc::channel();
        Self { orders, thread: Some(thread::spawn(move || watch(&queue, period, act))) }
    }

    pub fn arm(&self) {
        self.orders.send(Order::Arm).ok();
    }

    pub fn disarm(&self) {
        self.orders.send(Order::Disarm).ok();
    }
}

impl Drop for Watchdog {
    /// Waits for the thread, so that what `act` holds is gone too.
    fn drop(&mut self) {
        self.orders.send(Order::End).ok();
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
    }
}

fn watch(orders: &Receiver<Order>, period: Duration, mut act: impl FnMut()) {
    let mut wait = Duration::MAX;
    loop {
        match orders.recv_timeout(wait) {
            Ok(Order::Arm) => wait = period,
            Ok(Order::Disarm) => wait = Duration::MAX,
            Ok(Order::End) | Err(RecvTimeoutError::Disconnected) => return,
            Err(RecvTimeoutError::Timeout) => act(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_acts_again_and_again_but_only_while_it_is_armed() {
        // It cannot act again before its last act has been taken.
        let (acted, acts) = mpsc::sync_channel(0);
        let watchdog = Watchdog::start(Duration::from_millis(1), move || _ = acted.send(()));
        // If the test fails, the channel must close before the thread is waited for.
        let acts = std::convert::identity(acts);
        let moment = Duration::from_millis(50);
        assert!(acts.recv_timeout(moment).is_err());
        watchdog.arm();
        assert_eq!(acts.iter().take(3).count(), 3);
        watchdog.disarm();
        let acts_under_way = std::iter::from_fn(|| acts.recv_timeout(moment).ok()).take(2).count();
        assert!(acts_under_way <= 1);
    }
}
