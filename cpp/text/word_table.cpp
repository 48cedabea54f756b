#include "text/word_table.hpp"

#include <bit>

namespace nb = nanobind;

namespace compend {
namespace {

// Numbers a text's own terms from 0, in order of first appearance.
class Renumbering {
public:
    explicit Renumbering(size_t most) : slots_(std::bit_ceil(2 * most + 1), -1) {}

    int32_t operator()(int32_t term) {
        const size_t mask = slots_.size() - 1;
        size_t slot = (term * uint64_t{0x9E3779B97F4A7C15} >> 32) & mask;
        while (slots_[slot] >= 0 && terms[slots_[slot]] != term) slot = (slot + 1) & mask;
        if (slots_[slot] < 0) {
            slots_[slot] = static_cast<int32_t>(terms.size());
            terms.push_back(term);
        }
        return slots_[slot];
    }

    std::vector<int32_t> terms;

private:
    std::vector<int32_t> slots_;
};

}  // namespace

nb::tuple WordTable::find_terms(const nb::iterable &sentences, nb::handle describe) {
    std::vector<int32_t> tokens, ends;
    for (const nb::handle sentence : sentences) {
        tokenize(sentence, tokens);
        ends.push_back(static_cast<int32_t>(tokens.size()));
    }
    describe_new_words(describe);

    Renumbering local(std::min(tokens.size(), terms_.size()));
    std::vector<float> zipfs;
    std::vector<int32_t> offsets{0}, marks(ends.size()), held(ends.size()), ids, owners;
    std::vector<uint8_t> first_kinds, word_kinds, signals;
    ids.reserve(tokens.size());
    owners.reserve(tokens.size());
    word_kinds.reserve(tokens.size());
    signals.reserve(tokens.size());
    for (int32_t sentence = 0, at = 0; sentence < std::ssize(ends); ++sentence) {
        for (uint8_t setting = kinds::after_mark; at < ends[sentence]; ++at) {
            const Form form = forms_[tokens[at]];
            const int32_t id = tokens[at] = local(form.term);
            if (id == std::ssize(zipfs)) zipfs.push_back(0), first_kinds.push_back(form.kind);
            zipfs[id] = std::max(zipfs[id], form.zipf);
            if (form.kind & kinds::punctuation) {
                if (form.kind & kinds::quote_mark) setting ^= kinds::quoted;
                if (form.kind & kinds::bracket) setting ^= kinds::bracketed;
                setting |= kinds::after_mark;
                ++marks[sentence];
            } else {
                ids.push_back(id);
                owners.push_back(sentence);
                word_kinds.push_back(form.kind | setting);
                signals.push_back(static_cast<uint8_t>(form.signals));
                held[sentence] |= form.signals;
                setting &= ~kinds::after_mark;
            }
        }
        offsets.push_back(static_cast<int32_t>(ids.size()));
    }

    ends.insert(ends.begin(), 0);
    return to_tuple(local.terms, zipfs, first_kinds, offsets, marks, held, ids, owners, word_kinds,
                    signals, tokens, ends);
}

nb::dict WordTable::vocabulary(Input<int32_t> numbers) const {
    require(all_below(flat(numbers), terms_.size()), "an index is out of range");
    nb::dict places;
    for (size_t place = 0; place < numbers.size(); ++place) {
        places[terms_[numbers.data()[place]]] = place;
    }
    return places;
}

nb::list WordTable::look_up(Input<int32_t> numbers, const nb::iterable &terms) const {
    const auto listed = flat(numbers);
    nb::list places;
    for (const nb::handle term : terms) {
        if (!term_numbers_.contains(term)) continue;
        const auto place = std::ranges::find(listed, nb::cast<int32_t>(term_numbers_[term]));
        if (place != listed.end()) places.append(place - listed.begin());
    }
    return places;
}

Output<int32_t> WordTable::translate(Input<int32_t> numbers, const nb::dict &values,
                                     Input<int32_t> otherwise) const {
    require(all_below(flat(numbers), terms_.size()), "an index is out of range");
    require(otherwise.size() == numbers.size(), "the arrays differ in size");
    std::vector<int32_t> found(otherwise.data(), otherwise.data() + otherwise.size());
    for (size_t place = 0; place < found.size(); ++place) {
        const nb::handle value = PyDict_GetItem(values.ptr(), terms_[numbers.data()[place]].ptr());
        if (value) found[place] = nb::cast<int32_t>(value);
    }
    return to_numpy(std::move(found));
}

nb::list WordTable::words_of(nb::handle sentence, nb::handle describe) {
    std::vector<int32_t> tokens;
    tokenize(sentence, tokens);
    describe_new_words(describe);
    nb::list words;
    for (const int32_t token : tokens) {
        if (!(forms_[token].kind & kinds::punctuation)) words.append(descriptions_[token]);
    }
    return words;
}

void WordTable::tokenize(nb::handle sentence, std::vector<int32_t> &tokens) {
    if (nb::isinstance<nb::str>(sentence)) return numbering_.add_text(sentence.ptr(), tokens);
    for (const nb::handle each : nb::cast<nb::list>(sentence)) {
        const auto tagged = nb::cast<nb::tuple>(each);
        require(tagged.size() == 2, "a tagged word is a word and a tag");
        const auto word = nb::cast<nb::str>(tagged[0]);
        tokens.push_back(numbering_.add_word(word.ptr(), nb::cast<int32_t>(tagged[1])));
    }
}

void WordTable::describe_new_words(nb::handle describe) {
    for (size_t next; (next = forms_.size()) < numbering_.size();) {
        const std::u32string_view word = numbering_.word(next);
        PyObject *made = PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, word.data(), word.size());
        if (!made) throw nb::python_error();
        const nb::object text = nb::steal(made);
        const int32_t tag = numbering_.tag(next);
        const nb::object description =
            tag == WordNumbering::untagged ? describe(text) : describe(text, tag);
        if (next != forms_.size()) continue;  // another thread has done it meanwhile

        const auto term = nb::cast<nb::str>(description[0]);
        const auto kind = nb::cast<uint8_t>(description[1]);
        const auto zipf = static_cast<float>(nb::cast<double>(description[2]));
        const auto signals = nb::cast<int32_t>(description[3]);
        if (!term_numbers_.contains(term)) {
            term_numbers_[term] = terms_.size();
            terms_.push_back(term);
        }
        forms_.push_back({nb::cast<int32_t>(term_numbers_[term]), zipf, signals, kind});
        descriptions_.append(description);
    }
}

}  // namespace compend
