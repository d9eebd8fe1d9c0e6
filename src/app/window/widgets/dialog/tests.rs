use super::*;

fn press<K: PartialEq>(dialog: &mut Dialog<K>, keys: &str) -> Option<Answer> {
    keys.split(' ').map(|key| dialog.input(&Input::Key(key.parse().unwrap()))).last()?
}

#[test]
fn a_form_is_filled_by_keyboard() {
    #[derive(PartialEq)]
    enum Asked {
        Opponent,
        Colour,
    }
    let mut form = Dialog::form("Start")
        .text("Who?")
        .field_with_offers(Asked::Opponent, "Who", "", vec!["ANN".into(), "BOB".into()])
        .choice(Asked::Colour, "Who", ["White", "Black"], 0)
        .buttons(&["Start", "Cancel"]);
    assert_eq!(press(&mut form, "c s"), Some(Answer::Changed));
    assert_eq!(press(&mut form, "PgDn PgDn Down b Enter"), Some(Answer::Button("Start")));
    assert_eq!((form.value(Asked::Opponent), form.value(Asked::Colour)), ("BOB", "Black"));
    assert_eq!(press(&mut form, "Tab Right Enter"), Some(Answer::Cancelled));
}

#[test]
fn a_question_takes_y_and_n_and_esc_is_no() {
    assert_eq!(press(&mut Dialog::question("Play?"), "Enter"), None);
    for (key, answer) in [("Tab Enter", "Yes"), ("Y", "Yes"), ("n", "No"), ("Esc", "No")] {
        assert_eq!(press(&mut Dialog::question("Play?"), key), Some(Answer::Button(answer)));
    }
}
