use super::*;
use crate::chess::{Color, Role};

const ALL_MARKS: [Mark; 6] =
    [Mark::LastMove, Mark::Selected, Mark::Target, Mark::Check, Mark::Cursor, Mark::Premove];

fn pieces() -> impl Iterator<Item = Piece> {
    Role::ALL.into_iter().flat_map(|role| Color::ALL.map(|color| role.of(color)))
}

fn backgrounds() -> impl Iterator<Item = (Adapter, Square)> {
    Adapter::ALL.into_iter().flat_map(|adapter| [(adapter, Square::A1), (adapter, Square::B1)])
}

fn picture(
    (adapter, square): (Adapter, Square),
    mark: Option<Mark>,
    piece: Option<(Piece, Look)>,
) -> Vec<Option<Ink>> {
    let mut video = Video::new(adapter);
    draw_square(&mut video, Point::zero(), square);
    if let Some(mark) = mark {
        draw_mark(&mut video, Point::zero(), mark);
    }
    if let Some((piece, look)) = piece {
        draw_piece(&mut video, Point::zero(), piece, look);
    }
    Rectangle::new(Point::zero(), square_size(adapter)).points().map(|at| video.pixel(at)).collect()
}

fn assert_all_differ(pictures: &[Vec<Option<Ink>>], per_mille: usize, what: &str) {
    for (first, one) in pictures.iter().enumerate() {
        for (second, other) in pictures[..first].iter().enumerate() {
            let differing = one.iter().zip(other).filter(|(one, other)| one != other).count();
            assert!(
                differing * 1000 >= one.len() * per_mille,
                "{what}: pictures {first} and {second} differ in only {differing} pixels"
            );
        }
    }
}

#[test]
fn squares_are_square_on_a_four_by_three_monitor() {
    for adapter in Adapter::ALL {
        let (square, screen) = (square_size(adapter), adapter.size());
        let width = 4.0 * f64::from(square.width) / f64::from(screen.width);
        let height = 3.0 * f64::from(square.height) / f64::from(screen.height);
        assert!((width / height - 1.0).abs() < 0.005, "{adapter:?}");
    }
}

#[test]
fn pieces_and_guesses_all_differ_on_either_square_color() {
    for background in backgrounds() {
        let looks = pieces().flat_map(|piece| [(piece, Look::Real), (piece, Look::Guess)]);
        let pictures: Vec<_> = looks.map(|piece| picture(background, None, Some(piece))).collect();
        assert_all_differ(&pictures, 40, &format!("{background:?}"));
    }
}

#[test]
fn no_piece_hides_a_mark() {
    for background in backgrounds() {
        for piece in pieces().map(|piece| Some((piece, Look::Real))).chain([None]) {
            let marks = ALL_MARKS.map(Some).into_iter().chain([None]);
            let pictures: Vec<_> = marks.map(|mark| picture(background, mark, piece)).collect();
            assert_all_differ(&pictures, 12, &format!("{background:?} under {piece:?}"));
        }
    }
}

#[test]
fn a_piece_is_the_same_anywhere_and_is_clipped_at_every_edge() {
    for adapter in Adapter::ALL {
        let queen_at = |corner| {
            let mut video = Video::new(adapter);
            draw_piece(&mut video, corner, Color::White.queen(), Look::Real);
            video
        };
        let (whole, far) = (queen_at(Point::zero()), Point::zero() + adapter.size());
        let corners = [(-21, -9), (103, 7), (far.x - 27, far.y - 11), (-90, 0), (far.x + 9, 0)];
        for corner in corners.map(Point::from) {
            let moved = queen_at(corner);
            let expected = |at: Point| whole.pixel(at - corner).or(Some(Ink::BLACK));
            assert!(moved.bounding_box().points().all(|at| moved.pixel(at) == expected(at)));
        }
    }
}
