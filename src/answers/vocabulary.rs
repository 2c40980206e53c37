//! Finding phrases among the words of a text.
//!
//! A phrase is written as its words with spaces between them, as in `no|not solution*`. A `|` parts the
//! choices for one word, and a `*` stands for any letters. Each word of each phrase gets a bit. A word of
//! a text is looked up once, which gives the bits of all that it can stand for. After that, to try a phrase
//! takes no comparison of letters. That matters for the pages of reasoning that a language model writes.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// A word of a text, as the places in phrases where it fits.
#[derive(Clone, Copy, Default)]
pub(super) struct Word(u64);

pub(super) type Words = SmallVec<[Word; 32]>;

/// Some phrases that mean the same. Each is the bits of its words.
pub(super) struct Phrases(Vec<Vec<u64>>);

impl Phrases {
    /// For each phrase that occurs among some words, where it first starts.
    pub fn starts(&self, words: &[Word]) -> impl Iterator<Item = usize> {
        let present = words.iter().fold(0, |bits, word| bits | word.0);
        let possible =
            self.0.iter().filter(move |phrase| phrase.iter().all(|bit| present & bit != 0));
        possible.filter_map(|phrase| {
            let fits =
                |words: &[Word]| words.iter().zip(phrase).all(|(word, bit)| word.0 & bit != 0);
            words.windows(phrase.len()).position(fits)
        })
    }

    pub fn occur_in(&self, words: &[Word]) -> bool {
        self.starts(words).next().is_some()
    }

    /// Whether a word is a whole phrase.
    #[inline]
    pub fn include(&self, word: Word) -> bool {
        self.0.iter().any(|phrase| matches!(phrase[..], [bit] if word.0 & bit != 0))
    }
}

/// The words of all phrases.
pub(super) struct Vocabulary {
    bit_count: u32,
    whole_words: FxHashMap<&'static str, u64>,
    /// The choices like `solution*`, by their first byte.
    stems: [Vec<(&'static str, u64)>; 256],
    /// The choices that start with a `*`, without that.
    tails: Vec<(&'static str, u64)>,
}

impl Vocabulary {
    pub fn new() -> Self {
        let stems = std::array::from_fn(|_| Vec::new());
        Self { bit_count: 0, whole_words: FxHashMap::default(), stems, tails: Vec::new() }
    }

    pub fn add(&mut self, phrases: &[&'static str]) -> Phrases {
        let mut bits =
            |phrase: &&'static str| phrase.split(' ').map(|it| self.add_word(it)).collect();
        Phrases(phrases.iter().map(&mut bits).collect())
    }

    fn add_word(&mut self, choices: &'static str) -> u64 {
        let bit = 1u64.checked_shl(self.bit_count).expect("all phrases have 64 words at most");
        self.bit_count += 1;
        for choice in choices.split('|') {
            match (choice.strip_prefix('*'), choice.strip_suffix('*')) {
                (Some(tail), _) => self.tails.push((tail, bit)),
                (_, Some(stem)) => self.stems[usize::from(stem.as_bytes()[0])].push((stem, bit)),
                _ => *self.whole_words.entry(choice).or_default() |= bit,
            }
        }
        bit
    }

    /// A word in lower case, which is not empty.
    pub fn word(&self, word: &str) -> Word {
        let stems = &self.stems[usize::from(word.as_bytes()[0])];
        let stems = stems.iter().filter(|(stem, _)| word.starts_with(stem));
        let tails = self.tails.iter().filter(|(tail, _)| match tail.strip_suffix('*') {
            Some(middle) => word.len() >= middle.len() && word.contains(middle),
            None => tail.is_empty() || word.ends_with(tail),
        });
        let whole = self.whole_words.get(word).copied().unwrap_or(0);
        Word(stems.chain(tails).fold(whole, |bits, (_, bit)| bits | bit))
    }

    /// The words of a text, with `not` for `n't` and `cannot`.
    pub fn words_of(&self, text: &str) -> Words {
        let mut text = text.to_lowercase();
        if text.contains("n't") || text.contains("cannot") {
            text = text.replace("can't", "not").replace("cannot", "not").replace("n't", " not");
        }
        split_words(&text).map(|word| self.word(word)).collect()
    }
}

/// A word is letters, digits and hyphens, but not hyphens alone.
pub(super) fn split_words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|sign: char| !sign.is_alphanumeric() && sign != '-');
    words.filter(|word| word.bytes().any(|byte| byte != b'-'))
}
