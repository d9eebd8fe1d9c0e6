//! This module sounds the speaker's tones. The device is open only while there is something to
//! hear, since an open one is fed silence, which keeps a core and the sound card awake.

mod wave;

use std::{
    sync::mpsc::{self, Receiver, Sender},
    thread,
    time::{Duration, Instant},
};

use rodio::{ChannelCount, DeviceSinkBuilder, MixerDeviceSink, SampleRate, Source};

use crate::pc::speaker::Tone;

/// The device stays open this long after the last tone, so that a wireless one can play it out.
const LINGER: Duration = Duration::from_millis(1500);
/// Without a device, it stays silent this long before it looks for one again.
const RETRY: Duration = Duration::from_secs(30);

pub struct SoundOutput {
    queue: Sender<Vec<Tone>>,
}

impl SoundOutput {
    pub fn start() -> Self {
        let (queue, queued) = mpsc::channel();
        // Without the thread there is silence, as without a device.
        thread::Builder::new().name("sound".into()).spawn(move || serve(&queued)).ok();
        Self { queue }
    }

    /// Queues the tones, and never waits. Without a device, nothing happens.
    pub fn play(&self, tones: Vec<Tone>) {
        self.queue.send(tones).ok();
    }
}

fn serve(queued: &Receiver<Vec<Tone>>) {
    let mut retry_at = Instant::now();
    for tones in queued {
        if Instant::now() < retry_at {
            continue;
        }
        match open() {
            Some(device) => play_until_quiet(&device, tones, queued),
            None => retry_at = Instant::now() + RETRY,
        }
    }
}

fn open() -> Option<MixerDeviceSink> {
    // ALSA writes its complaints to standard error unless this thread collects them.
    #[cfg(target_os = "linux")]
    alsa::Output::local_error_handler().ok();
    let builder = DeviceSinkBuilder::from_default_device().ok()?.with_error_callback(|_| {});
    let mut device = builder.open_sink_or_fallback().ok()?;
    device.log_on_drop(false);
    Some(device)
}

fn play_until_quiet(device: &MixerDeviceSink, first: Vec<Tone>, queued: &Receiver<Vec<Tone>>) {
    let rate = device.config().sample_rate();
    let mut next = Some(first);
    let mut quiet_at = Instant::now();
    while let Some(mut tones) = next {
        let now = Instant::now();
        tones.insert(0, Tone { divisor: None, length: quiet_at.saturating_duration_since(now) });
        let length = tones.iter().map(|tone| tone.length).sum();
        quiet_at = now + length;
        device.mixer().add(Mono { samples: wave::samples(tones, rate.get()), rate });
        next = queued.recv_timeout(length + LINGER).ok();
    }
}

struct Mono<I> {
    samples: I,
    rate: SampleRate,
}

impl<I: Iterator<Item = f32>> Iterator for Mono<I> {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.samples.next()
    }
}

impl<I: Iterator<Item = f32>> Source for Mono<I> {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        ChannelCount::MIN
    }

    fn sample_rate(&self) -> SampleRate {
        self.rate
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
