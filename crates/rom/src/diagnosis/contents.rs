//! An image as the comparisons see it: bytes, with no knowledge of what they mean.

use game::Address;

use super::{Original, Pinout};
use crate::Image;

/// Fewer programmed bytes than this could fit a fault by chance. One side's table needs 70 or so.
pub(crate) const MIN_BYTES: usize = 32;

/// The bytes of an image, and where its data lies.
pub(crate) struct Contents<'a> {
    pub(crate) bytes: &'a [u8],
    /// How often each value occurs.
    pub(crate) counts: [usize; 256],
    /// The value that is commoner than any other, if there is one.
    pub(crate) filler: Option<u8>,
    /// The addresses that do not hold the filler, in order.
    pub(crate) used: Vec<usize>,
}

impl<'a> Contents<'a> {
    pub(crate) fn of(image: &'a Image) -> Self {
        // A table is nearly all filler, so a run of one value is dealt with at a stroke.
        const RUN: usize = 32;
        let bytes = image.bytes();
        let (runs, _) = bytes.as_chunks::<RUN>();
        let mut counts = [0; 256];
        for run in runs {
            if *run == [run[0]; RUN] {
                counts[usize::from(run[0])] += RUN;
            } else {
                run.iter().for_each(|&byte| counts[usize::from(byte)] += 1);
            }
        }
        let most = counts.iter().max();
        let mut commonest = (0..=u8::MAX).filter(|&byte| counts.get(usize::from(byte)) == most);
        let filler = commonest.next().filter(|_| commonest.next().is_none());
        let used = (0..runs.len())
            .filter(|&run| filler.is_none_or(|filler| runs[run] != [filler; RUN]))
            .flat_map(|run| run * RUN..(run + 1) * RUN)
            .filter(|&at| Some(bytes[at]) != filler)
            .collect();
        Self { bytes, counts, filler, used }
    }
}

/// A dump beside a reference.
pub(crate) struct Comparison<'a> {
    pub(crate) dump: &'a Contents<'a>,
    pub(crate) reference: Contents<'a>,
    pub(crate) original: &'a Original,
    pub(crate) pins: &'a Pinout,
    /// Some of the addresses at which they differ.
    clues: Vec<usize>,
}

impl<'a> Comparison<'a> {
    pub(crate) fn new(dump: &'a Contents<'a>, original: &'a Original, pins: &'a Pinout) -> Self {
        const CLUES: usize = 64;
        let reference = Contents::of(&original.image);
        let used = reference.used.iter().chain(&dump.used).copied();
        let clues = used.filter(|&at| dump.bytes[at] != reference.bytes[at]).take(CLUES).collect();
        Self { dump, reference, original, pins, clues }
    }

    /// Whether a test holds at every address. It tries first where the two differ, and then where
    /// they keep their data, so that a wrong guess fails at once.
    pub(crate) fn holds(&self, test: impl Fn(usize) -> bool) -> bool {
        let likeliest = [&self.clues, &self.reference.used, &self.dump.used];
        likeliest.into_iter().flatten().all(|&at| test(at)) && (0..Address::COUNT).all(test)
    }
}
