//! This module keeps Lichess's rules for requests, and tends streams that break or fall silent.
//!
//! One call is under way at a time, and nothing at all is sent for a minute after a 429.

use std::{collections::VecDeque, mem, time::Duration};

use super::{
    http::{HttpReply, RequestId, ToHost},
    messages::{ErrorReply, parse, plain},
    notice::RequestFailure,
    requests::{ApiCall, Feed},
};

/// A move that is sent just after the flag has fallen may get no answer.
const CALL_TIME: Duration = Duration::from_secs(10);
const SHORTEST_PAUSE: Duration = Duration::from_secs(60);
const LONGEST_PAUSE: Duration = Duration::from_secs(3600);
const FIRST_RETRY: Duration = Duration::from_secs(1);
const SLOWEST_RETRY: Duration = Duration::from_secs(10);
/// A stream that has lasted this long is retried quickly again.
const STEADY_TIME: Duration = Duration::from_secs(30);
const MOST_WAITING: usize = 32;

/// An arrival says what has become of a request.
#[derive(Debug)]
pub enum RequestNews {
    Answer(ApiCall, Result<String, RequestFailure>),
    /// The first sign of life since the stream was opened or opened again.
    Opened(Feed),
    /// It follows `Opened` if the stream had been interrupted.
    Restored(Feed),
    Line(Feed, String),
    /// The stream will be opened again. Further tries are reported only if they fail otherwise.
    Interrupted(Feed, RequestFailure),
    Ended(Feed, RequestFailure),
}

#[derive(Debug)]
struct Stream {
    feed: Feed,
    state: StreamState,
    retry_time: Duration,
    /// This is why it was last lost, until it is open again.
    lost: Option<RequestFailure>,
}

#[derive(Clone, Copy, Debug)]
enum StreamState {
    Waiting { until: Duration },
    Opening { id: RequestId, since: Duration },
    Open { id: RequestId, since: Duration, heard_at: Duration },
}

impl Stream {
    fn id(&self) -> Option<RequestId> {
        match self.state {
            StreamState::Waiting { .. } => None,
            StreamState::Opening { id, .. } | StreamState::Open { id, .. } => Some(id),
        }
    }

    fn dead_at(&self) -> Option<Duration> {
        match self.state {
            StreamState::Waiting { .. } => None,
            StreamState::Opening { since: time, .. } | StreamState::Open { heard_at: time, .. } => {
                Some(time + self.feed.longest_silence()?)
            }
        }
    }
}

#[derive(Debug)]
struct CallUnderWay {
    id: RequestId,
    call: ApiCall,
    give_up_at: Duration,
}

#[derive(Debug, Default)]
pub struct Traffic {
    now: Duration,
    paused_until: Duration,
    requests_made: u64,
    waiting: VecDeque<ApiCall>,
    under_way: Option<CallUnderWay>,
    streams: Vec<Stream>,
    orders: VecDeque<ToHost>,
    arrivals: VecDeque<RequestNews>,
}

impl Traffic {
    /// A move goes ahead of all else that waits, since the clock is running.
    pub fn call(&mut self, call: ApiCall) {
        if matches!(call, ApiCall::Move(..)) {
            self.waiting.push_front(call);
        } else if self.waiting.len() < MOST_WAITING {
            self.waiting.push_back(call);
        } else {
            self.arrivals.push_back(RequestNews::Answer(call, Err(RequestFailure::Backlog)));
        }
    }

    /// Drops those of the calls that have not been sent yet.
    pub fn withdraw(&mut self, is_stale: impl Fn(&ApiCall) -> bool) {
        self.waiting.retain(|call| !is_stale(call));
    }

    /// Opens the stream, unless it is being followed already.
    pub fn open(&mut self, feed: Feed) {
        if !self.streams.iter().any(|stream| stream.feed == feed) {
            let state = StreamState::Waiting { until: self.now };
            self.streams.push(Stream { feed, state, retry_time: FIRST_RETRY, lost: None });
        }
    }

    pub fn close(&mut self, is_unwanted: impl Fn(&Feed) -> bool) {
        for stream in self.streams.extract_if(.., |stream| is_unwanted(&stream.feed)) {
            log::debug!("lichess: {:?} is closed", stream.feed);
            self.orders.extend(stream.id().map(ToHost::Close));
        }
    }

    /// Treats the stream as broken, so that it starts afresh.
    pub fn restart(&mut self, feed: &Feed, failure: RequestFailure) {
        if let Some(id) =
            self.streams.iter().find(|stream| stream.feed == *feed).and_then(Stream::id)
        {
            self.orders.push_back(ToHost::Close(id));
            self.handle_failure(id, failure);
        }
    }

    pub fn order(&mut self, order: ToHost) {
        self.orders.push_back(order);
    }

    pub fn handle_line(&mut self, id: RequestId, line: String) {
        let Some(stream) = self.streams.iter_mut().find(|stream| stream.id() == Some(id)) else {
            return;
        };
        let since = if let StreamState::Open { since, .. } = stream.state {
            since
        } else {
            log::debug!("lichess: {:?} is open", stream.feed);
            self.arrivals.push_back(RequestNews::Opened(stream.feed.clone()));
            if stream.lost.take().is_some() {
                self.arrivals.push_back(RequestNews::Restored(stream.feed.clone()));
            }
            self.now
        };
        stream.state = StreamState::Open { id, since, heard_at: self.now };
        if !line.is_empty() {
            self.arrivals.push_back(RequestNews::Line(stream.feed.clone(), line));
        }
    }

    pub fn handle_reply(&mut self, id: RequestId, reply: HttpReply) {
        if !(200..300).contains(&reply.status) {
            self.handle_failure(id, failure_in(&reply));
        } else if let Some(call) = self.finish_call(id) {
            self.arrivals.push_back(RequestNews::Answer(call, Ok(reply.body)));
        }
    }

    pub fn handle_failure(&mut self, id: RequestId, failure: RequestFailure) {
        if let RequestFailure::Paused(time) = failure {
            self.paused_until = self.now + time;
        }
        if let Some(call) = self.finish_call(id) {
            log::debug!("lichess: {} failed: {failure:?}", call.request().path);
            self.arrivals.push_back(RequestNews::Answer(call, Err(failure)));
        } else if let Some(at) = self.streams.iter().position(|stream| stream.id() == Some(id)) {
            self.lose_stream(at, failure);
        }
    }

    pub fn set_time(&mut self, now: Duration) {
        self.now = now;
    }

    /// Moves the time on, and gives up on whatever has been silent for too long.
    pub fn advance(&mut self, now: Duration) {
        self.now = now;
        let call = self.under_way.as_ref().map(|call| (call.id, call.give_up_at));
        let streams = self.streams.iter().filter_map(|stream| stream.id().zip(stream.dead_at()));
        let overdue: Vec<_> = streams.chain(call).filter(|(_, limit)| *limit <= now).collect();
        for (id, _) in overdue {
            self.orders.push_back(ToHost::Close(id));
            self.handle_failure(id, RequestFailure::Silent);
        }
    }

    pub fn deadline(&self) -> Option<Duration> {
        let call = match &self.under_way {
            Some(call) => Some(call.give_up_at),
            None => self.waiting.front().map(|_| self.paused_until),
        };
        let streams = self.streams.iter().filter_map(|stream| match stream.state {
            StreamState::Waiting { until } => Some(until.max(self.paused_until)),
            _ => stream.dead_at(),
        });
        streams.chain(call).min()
    }

    /// Returns how much longer nothing may be sent, if Lichess has asked for a pause.
    pub fn pause(&self) -> Option<Duration> {
        (self.paused_until > self.now).then(|| self.paused_until - self.now)
    }

    /// Says whether a stream has been lost and is not back yet.
    pub fn is_interrupted(&self) -> bool {
        self.streams.iter().any(|stream| stream.lost.is_some())
    }

    pub fn has_unsent_calls(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub fn poll_arrival(&mut self) -> Option<RequestNews> {
        self.arrivals.pop_front()
    }

    /// Take the arrivals first, since they may make a request needless.
    pub fn poll_order(&mut self) -> Option<ToHost> {
        if let Some(order) = self.orders.pop_front() {
            return Some(order);
        }
        if self.pause().is_some() {
            return None;
        }
        let id = RequestId(self.requests_made);
        let order = self.start_call(id).or_else(|| self.start_stream(id))?;
        self.requests_made += 1;
        Some(order)
    }

    fn start_call(&mut self, id: RequestId) -> Option<ToHost> {
        if self.under_way.is_some() {
            return None;
        }
        let call = self.waiting.pop_front()?;
        let request = call.request();
        self.under_way = Some(CallUnderWay { id, call, give_up_at: self.now + CALL_TIME });
        Some(ToHost::Call(id, request))
    }

    fn start_stream(&mut self, id: RequestId) -> Option<ToHost> {
        let now = self.now;
        let stream = self.streams.iter_mut().find(
            |stream| matches!(stream.state, StreamState::Waiting { until } if until <= now),
        )?;
        log::debug!("lichess: {:?} is opening", stream.feed);
        stream.state = StreamState::Opening { id, since: now };
        Some(ToHost::Stream(id, stream.feed.request()))
    }

    fn finish_call(&mut self, id: RequestId) -> Option<ApiCall> {
        self.under_way.take_if(|call| call.id == id).map(|finished| finished.call)
    }

    fn lose_stream(&mut self, at: usize, failure: RequestFailure) {
        let stream = &mut self.streams[at];
        log::debug!("lichess: {:?} is lost: {failure:?}", stream.feed);
        if !failure.is_passing() || stream.feed.is_offer() {
            self.arrivals.push_back(RequestNews::Ended(self.streams.remove(at).feed, failure));
            return;
        }
        if matches!(stream.state, StreamState::Open { since, .. } if since + STEADY_TIME <= self.now)
        {
            stream.retry_time = FIRST_RETRY;
        }
        let slower = (stream.retry_time * 2).min(SLOWEST_RETRY);
        let until = self.now + mem::replace(&mut stream.retry_time, slower);
        stream.state = StreamState::Waiting { until };
        if stream.lost.as_ref() != Some(&failure) {
            stream.lost = Some(failure.clone());
            self.arrivals.push_back(RequestNews::Interrupted(stream.feed.clone(), failure));
        }
    }
}

fn failure_in(reply: &HttpReply) -> RequestFailure {
    match reply.status {
        401 => RequestFailure::Unauthorized,
        429 => {
            let asked = reply.retry_after.unwrap_or_default();
            RequestFailure::Paused(asked.clamp(SHORTEST_PAUSE, LONGEST_PAUSE))
        }
        status @ 400..500 => {
            let words = parse(&reply.body).map(|reply: ErrorReply| plain(&reply.error));
            RequestFailure::Refused { status, words }
        }
        status => RequestFailure::Server { status },
    }
}
