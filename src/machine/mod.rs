//! The one facade: events in, time advanced, requests out.
