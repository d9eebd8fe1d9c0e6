//! How the model answers each request.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use ring::digest::{SHA256, digest};
use serde_json::{Value, json};
use shakmaty::{Color, Position};

use super::{
    game::{CREATED_AT, Game, ME, Pace},
    model::{Exchange, Model, Request, Response, TOKEN, Topic, game_event},
};

const CODE: &str = "liu_code";
/// The export of a game in progress lacks this many plies.
const HELD_BACK: usize = 3;
const LONGEST_CHAT: usize = 140;

pub fn answer(model: &mut Model, request: &Request) -> Response {
    if model.is_unreachable {
        return Response::Broken;
    }
    let exchange =
        Exchange { request: request.clone(), status: 200, streamed: true, bodies: Vec::new() };
    model.exchanges.push(exchange);
    let response = match model.refusal.take_if(|(path, ..)| request.path.contains(*path)) {
        Some((_, status, words)) => refuse(status, words),
        None => route(model, request),
    };
    if let Response::Whole(status, body) = &response {
        let exchange = model.exchanges.last_mut().unwrap();
        (exchange.status, exchange.streamed, exchange.bodies) =
            (*status, false, vec![body.clone()]);
    }
    response
}

fn refuse(status: u16, words: &str) -> Response {
    Response::Whole(status, json!({ "error": words }))
}

fn done<T>(found: Option<T>) -> Response {
    match found {
        Some(_) => Response::Whole(200, json!({ "ok": true })),
        None => refuse(404, "Not found"),
    }
}

fn route(model: &mut Model, request: &Request) -> Response {
    let path: Vec<&str> = request.path.split('/').skip(1).collect();
    match (request.method.as_str(), path.as_slice()) {
        ("GET", ["oauth"]) => consent(model, request),
        ("POST", ["api", "token"]) => give_token(model, request),
        ("GET", ["api", "tv", .., "feed"]) => {
            let featured = model.on_tv.clone().map(|id| model.game(&id).featured());
            model.open(Topic::Tv, featured.into_iter().collect())
        }
        ("GET", ["api", "user", name, "current-game"]) => {
            match model.games.iter().rfind(|game| game.color_of(name).is_some()) {
                Some(game) => Response::Whole(200, game.export()),
                None => refuse(404, "Not found"),
            }
        }
        ("GET", ["game", "export", id]) => {
            let mut game = model.game(id).clone();
            if !game.is_over() {
                game.moves.truncate(game.moves.len().saturating_sub(HELD_BACK));
            }
            Response::Whole(200, game.export())
        }
        ("GET", ["api", "stream", "game", id]) => spectate(model, id),
        _ if request.token.as_deref() != Some(TOKEN) || model.is_revoked => {
            refuse(401, "No such token")
        }
        (method, ["api", rest @ ..]) => route_account(model, method, rest, request),
        _ => refuse(404, "Not found"),
    }
}

fn route_account(model: &mut Model, method: &str, path: &[&str], request: &Request) -> Response {
    match (method, path) {
        ("DELETE", ["token"]) => {
            model.is_revoked = true;
            Response::Whole(204, Value::Null)
        }
        ("GET", ["account"]) => {
            let url = "https://lichess.example/@/Ann";
            Response::Whole(200, json!({ "id": "ann", "username": ME, "url": url }))
        }
        ("GET", ["stream", "event"]) => {
            let mine = model.games.iter().filter(|game| game.color_of(ME).is_some());
            let games =
                mine.filter(|game| !game.is_over()).map(|game| game_event("gameStart", game));
            let challenges = model.challenges.iter().map(|(game, challenger)| {
                json!({ "type": "challenge", "challenge": game.challenge(*challenger) })
            });
            let first = games.chain(challenges).collect();
            model.close(&Topic::Events);
            model.open(Topic::Events, first)
        }
        ("POST", ["board", "seek"]) => seek(model, request),
        ("POST", ["challenge", id, "accept"]) => done(model.accept(id)),
        ("POST", ["challenge", id, "decline"]) => done(model.decline(id, "No, thank you.")),
        ("POST", ["challenge", id, "cancel"]) => done(model.cancel(id)),
        ("POST", ["challenge", name]) => challenge(model, name, request),
        (_, ["board", "game", "stream", id] | ["board", "game", id, ..])
            if *id != "stream" && !model.games.iter().any(|game| game.id == *id) =>
        {
            refuse(404, "No such game")
        }
        ("GET", ["board", "game", "stream", id]) => {
            let (game, topic) = (model.game(id).clone(), Topic::Game(id.to_string()));
            let stream = model.open(topic.clone(), vec![game.full()]);
            if game.is_over() {
                model.close(&topic);
            }
            stream
        }
        ("GET", ["board", "game", id, "chat"]) => {
            let chat = model.game(id).chat.iter();
            Response::Whole(
                200,
                chat.map(|(user, text)| json!({ "user": user, "text": text })).collect(),
            )
        }
        ("POST", ["board", "game", id, action @ ..]) => match act(model, id, action, request) {
            Ok(()) => done(Some(())),
            Err(words) => refuse(400, &words),
        },
        _ => refuse(404, "Not found"),
    }
}

fn act(model: &mut Model, id: &str, action: &[&str], request: &Request) -> Result<(), String> {
    let game = model.game(id).clone();
    let me = game.my_color();
    match action {
        ["chat"] if request.fields["text"].encode_utf16().count() > LONGEST_CHAT => {
            return Err("Maximum length is 140".into());
        }
        ["chat"] => model.say(id, ME, &request.fields["text"]),
        ["move", _] if game.is_over() || game.position().turn() != me => {
            return Err("Not your turn, or game already over".into());
        }
        _ if game.is_over() => return Err("The game is over".into()),
        ["move", uci] => {
            model.game(id).play(uci)?;
            model.moved(id);
        }
        ["abort" | "resign"] if game.moves.len() < 2 => model.finish(id, "aborted", None),
        ["abort"] => return Err("This game can no longer be aborted".into()),
        ["resign"] => model.finish(id, "resign", Some(!me)),
        ["claim-victory"] => model.finish(id, "timeout", Some(me)),
        ["draw", "true"] if game.draw_offer == Some(!me) => model.finish(id, "draw", None),
        ["draw", yes] => model.change(id, |game| game.draw_offer = (*yes == "true").then_some(me)),
        ["takeback", "true"] if game.takeback_offer == Some(!me) => {
            let plies = if game.position().turn() == me { 1 } else { 2 };
            model.change(id, |game| {
                game.moves.truncate(game.moves.len() - plies);
                game.takeback_offer = None;
            });
        }
        ["takeback", yes] => {
            model.change(id, |game| game.takeback_offer = (*yes == "true").then_some(me));
        }
        _ => return Err("No such action".into()),
    }
    Ok(())
}

/// The game that a seek or a challenge asks for. A choice by lot always gives us White.
fn game_asked_for(model: &mut Model, opponent: &str, request: &Request) -> Game {
    let field = |name: &str| request.fields.get(name).map(String::as_str);
    let number = |name| field(name).map(|value| value.parse::<f64>().unwrap());
    let limit = number("time").map(|minutes| minutes * 60.0).or(number("clock.limit"));
    let pace = match (limit, number("increment").or(number("clock.increment")), number("days")) {
        (Some(limit), Some(increment), _) => {
            Pace::Clock { limit: limit as u64, increment: increment as u64 }
        }
        (.., Some(days)) => Pace::Days(days as u64),
        _ => Pace::Unlimited,
    };
    let mut game = match field("color") {
        Some("black") => model.new_game(opponent, ME, pace),
        _ => model.new_game(ME, opponent, pace),
    };
    game.rated = field("rated") == Some("true");
    game
}

fn seek(model: &mut Model, request: &Request) -> Response {
    let game = game_asked_for(model, "", request);
    if matches!(game.pace.speed(), "bullet" | "blitz") || game.pace == Pace::Unlimited {
        return refuse(400, "Invalid time control");
    }
    let response = match game.pace {
        Pace::Days(_) => Response::Whole(200, json!({ "id": game.id })),
        _ => model.open(Topic::Seek, Vec::new()),
    };
    model.seek = Some(game);
    response
}

fn challenge(model: &mut Model, name: &str, request: &Request) -> Response {
    if name == "ai" {
        let name = format!("Stockfish level {}", request.fields["level"]);
        let game = game_asked_for(model, &name, request);
        let reply =
            json!({ "id": game.id, "variant": game.variant_json(), "createdAt": CREATED_AT });
        model.begin(game);
        return Response::Whole(201, reply);
    }
    let game = game_asked_for(model, name, request);
    let (me, topic): (Color, _) = (game.my_color(), Topic::Challenge(game.id.clone()));
    let reply = game.challenge(me);
    model.offer(game, me);
    if request.fields.contains_key("keepAliveStream") {
        model.open(topic, vec![reply])
    } else {
        Response::Whole(200, reply)
    }
}

fn spectate(model: &mut Model, id: &str) -> Response {
    let (game, topic) = (model.game(id).clone(), Topic::Spectator(id.to_owned()));
    let mut lines = vec![game.description()];
    lines.extend((0..=game.moves.len()).map(|plies| game.frame(plies)));
    if !game.is_over() {
        return model.open(topic, lines);
    }
    lines.push(game.description());
    let stream = model.open(topic.clone(), lines);
    model.close(&topic);
    stream
}

fn consent(model: &mut Model, request: &Request) -> Response {
    let fields = &request.fields;
    assert_eq!(fields["response_type"], "code");
    assert_eq!(fields["code_challenge_method"], "S256");
    model.consent = Some(fields.clone());
    let answer = if model.denies_consent {
        "error=access_denied".to_owned()
    } else {
        format!("code={CODE}")
    };
    Response::Redirect(format!("{}?{answer}&state={}", fields["redirect_uri"], fields["state"]))
}

fn give_token(model: &mut Model, request: &Request) -> Response {
    let fields = &request.fields;
    let challenge = URL_SAFE_NO_PAD.encode(digest(&SHA256, fields["code_verifier"].as_bytes()));
    let agrees = model.consent.take().is_some_and(|consent| {
        consent["code_challenge"] == challenge
            && ["redirect_uri", "client_id"].iter().all(|name| consent[*name] == fields[*name])
    });
    if !agrees || fields["code"] != CODE || fields["grant_type"] != "authorization_code" {
        return refuse(400, "invalid_grant");
    }
    model.is_revoked = false;
    let token = json!({ "token_type": "Bearer", "access_token": TOKEN, "expires_in": 31_536_000 });
    Response::Whole(200, token)
}
