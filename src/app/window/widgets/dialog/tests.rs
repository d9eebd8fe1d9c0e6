use super::*;

fn press<K: PartialEq, B: Copy>(dialog: &mut Dialog<K, B>, keys: &str) -> Option<Answer<B>> {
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
        .submit_or_cancel("Start");
    assert_eq!(press(&mut form, "c s"), Some(Answer::Changed));
    assert_eq!(press(&mut form, "PgDn PgDn Down b Enter"), Some(Answer::Submitted));
    assert_eq!((form.value(Asked::Opponent), form.value(Asked::Colour)), ("BOB", "Black"));
    assert_eq!(press(&mut form, "Tab Right Enter"), Some(Answer::Cancelled));
}

#[test]
fn a_question_takes_y_and_n_and_esc_is_no() {
    assert_eq!(press(&mut Dialog::question("Play?"), "Enter"), Some(Answer::No));
    let mut harmless = Dialog::question("Play?").default_answer(Some(true));
    assert_eq!(press(&mut harmless, "Enter"), Some(Answer::Yes));
    for (key, answer) in
        [("Left Enter", Answer::Yes), ("Y", Answer::Yes), ("n", Answer::No), ("Esc", Answer::No)]
    {
        assert_eq!(press(&mut Dialog::question("Play?"), key), Some(answer));
    }
}

#[test]
fn a_button_answers_with_its_key_whatever_its_label() {
    let mut dialog = Dialog::question("Play?").buttons(&[(1, "Cancel"), (2, "Cancel")]);
    assert_eq!(press(&mut dialog, "y"), Some(Answer::Yes));
    assert_eq!(press(&mut dialog, "Tab Enter"), Some(Answer::Button(1)));
    assert_eq!(press(&mut dialog, "Tab Enter"), Some(Answer::Button(2)));
}
