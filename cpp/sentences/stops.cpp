#include "sentences/stops.hpp"

#include "text/characters.hpp"

namespace compend {
namespace {

constexpr size_t longest_abbreviation = 6, shortest_ordinary_number = 3, longest_name = 3;

bool is_capital(char32_t c) { return within(c, 'A', 'Z'); }

bool is_small(char32_t c) { return within(c, 'a', 'z'); }

bool is_letter(char32_t c) { return is_capital(c) || is_small(c); }

// A full stop that is not the last character, and the ASCII word just before it.
template <typename Text>
class FullStop {
public:
    FullStop(Text text, size_t at, const StopFinder &words)
        : text_(text), at_(at), start_(run_start(is_letter)), words_(words) {}

    // As in "3.5", "Inc.,", "U.S", "Mr. Ito", "Oct. 3", "the U.S. side" and "Ann K. Ito".
    bool ends_nothing() const {
        const char32_t after = sign(at_ + 1), next = sign(at_ + 2);
        if (is_digit(after) || after == ',') return true;
        if (after == '"') return at_ + 2 == text_.size();
        if (after == ' ' && follows_initials()) {
            if (is_small(next) || is_digit(next) || precedes_name()) return true;
        }
        if (sign(start_ - 1) != ' ') return false;
        if (after != ' ') return word().size() == 1 && is_letter(after);
        if (is_digit(next)) return words_.before_number.contains(word());
        return is_letter(next) && words_.before_word.contains(word());
    }

    // Where the sentence ends if it plainly does, or else 0.
    size_t plain_end() const {
        const size_t end = at_ + 1 + (sign(at_ + 1) == '"');
        const char32_t before = sign(start_ - 1), next = sign(end + 1);
        if (sign(end) != ' ') return 0;
        if (end == at_ + 1 && next == '"') return before == ' ' && is_ordinary() ? end : 0;
        if (!is_capital(next) || (end > at_ + 1 && could_name_speaker(end + 1))) return 0;
        return ((before == ' ' || before == '-') && is_ordinary()) || follows_number() ? end : 0;
    }

private:
    // There are spaces beyond both ends.
    char32_t sign(size_t at) const { return at < text_.size() ? text_[at] : ' '; }

    size_t run_start(bool (*is_member)(char32_t)) const {
        size_t start = at_;
        while (is_member(sign(start - 1))) --start;
        return start;
    }

    Text word() const { return text_.subspan(start_, at_ - start_); }

    bool is_ordinary() const {
        const size_t size = word().size();
        return size > longest_abbreviation || (size > 1 && !words_.doubtful.contains(word()));
    }

    // One capital, or two with a stop between them.
    bool follows_initials() const {
        const bool is_second = sign(at_ - 2) == '.' && is_capital(sign(at_ - 3));
        return is_capital(sign(at_ - 1)) && sign(at_ - (is_second ? 4 : 2)) == ' ';
    }

    // After initials, but not after "P.M".
    bool precedes_name() const {
        if (sign(at_ - 2) == '.' && words_.doubtful.contains(text_.subspan(at_ - 3, 3)))
            return false;
        size_t start = at_ + 2, end = start;
        while (is_letter(sign(end))) ++end;
        return end > start && (sign(end) == ' ' || sign(end) == ',') &&
               !words_.openers.contains(text_.subspan(start, end - start));
    }

    bool follows_number() const {
        const size_t start = run_start(is_digit);
        return at_ - start >= shortest_ordinary_number &&
               (sign(start - 1) == ' ' || sign(start - 1) == ',');
    }

    // Whether a clause ends within a few words, as it does in `"Go." Ann Ito said.`
    bool could_name_speaker(size_t at) const {
        for (size_t name = 0; name < longest_name && is_capital(sign(at)); ++name) {
            while (sign(at++) != ' ') {
            }
        }
        while (is_small(sign(at))) ++at;
        return sign(at) == '.' || sign(at) == ',';
    }

    Text text_;
    size_t at_, start_;
    const StopFinder &words_;
};

}  // namespace

Stops StopFinder::find(PyObject *object) const {
    Stops stops;
    read_text(object, [&](auto text) {
        const auto is_stop = [](auto c) {
            // A sum, since `|` would become a test of bits, which takes one character at a time.
            return (c == '.') + (c == '!') + (c == '?') + (char32_t{c} == U'…');
        };
        for (size_t at = 0; (at = next_where(text, at, is_stop)) + 1 < text.size(); ++at) {
            if (text[at] == '.') {
                const FullStop stop(text, at, *this);
                if (stop.ends_nothing()) continue;
                if (const size_t end = stop.plain_end()) {
                    stops.ends.push_back(end);
                    continue;
                }
            }
            stops.open.emplace_back(at, stops.ends.empty() ? 0 : stops.ends.back());
        }
    });
    return stops;
}

}  // namespace compend
