#include "sentences/enclosures.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "text/characters.hpp"

namespace compend {
namespace {

using namespace std::string_view_literals;

// Past this many characters, an opening mark has lost its partner or quotes a whole passage.
constexpr size_t longest = 500;

// Any mark of a family closes any other. Those at even places open, unless `opens` knows better.
enum Family { round_bracket, double_quote, single_quote };
constexpr std::array families{U"()（）"sv, U"“”„\""sv, U"‘’`'"sv, U"«»"sv,  U"「」"sv,
                              U"『』"sv,   U"【】"sv,  U"《》"sv, U"〈〉"sv};

struct Mark {
    size_t family, start, end;
    bool opens;
    char32_t before;
};

bool is_one_of(char32_t c, std::u32string_view listed) { return listed.find(c) != listed.npos; }

bool is_word(char32_t c) { return Py_UNICODE_ISALNUM(c) || c == '_'; }

// It has no branches, for the sake of `next_where`.
constexpr auto could_be_mark = [](auto c) {
    const auto is_in = [=](char32_t first, char32_t last) { return (c >= first) & (c <= last); };
    const bool is_latin = (c == '"') | is_in('\'', ')') | (c == '`') | (c == U'«') | (c == U'»');
    if constexpr (sizeof(c) == 1) return is_latin;
    return static_cast<bool>(is_latin | is_in(U'‘', U'„') | is_in(U'〈', U'】') |
                             is_in(U'（', U'）'));
};

// The apostrophes of '90s, 'em and 'til open nothing.
template <typename Text>
bool is_elision(Text rest) {
    const auto is_next = [&](std::string_view word) {
        return rest.size() >= word.size() && std::equal(word.begin(), word.end(), rest.begin()) &&
               (rest.size() == word.size() || !is_word(rest[word.size()]));
    };
    return is_digit(rest[0]) ||
           std::ranges::any_of(std::array{"em"sv, "til"sv, "n"sv, "cause"sv, "tis"sv}, is_next);
}

template <typename Text>
bool opens(Text text, const Mark &mark) {
    const char32_t c = text[mark.start], after = mark.end < text.size() ? text[mark.end] : ' ';
    const bool after_space = is_one_of(mark.before, U" \n\t([—–-\"'“‘");
    if (c == '"' || c == '\'' || c == U'»') {  // German opens with »
        return after_space && !Py_UNICODE_ISSPACE(after) &&
               !(mark.family == single_quote && is_elision(text.subspan(mark.end)));
    }
    if (c == U'“' || c == U'«') {  // and closes with these
        return after_space || Py_UNICODE_ISALNUM(after) || is_unspaced(mark.before);
    }
    return families[mark.family].find(c) % 2 == 0;
}

// Just past the backticks that close the code that opens at `start`, or 0 if it is no code.
// Typewriters' `quotes' open in the same way, but their next backtick follows a space.
template <typename Text>
size_t code_end(Text text, size_t start) {
    const auto past_ticks = [&](size_t at) {
        while (at < text.size() && at < start + longest && text[at] == '`') ++at;
        return at;
    };
    const size_t inside = past_ticks(start), limit = std::min(text.size(), start + longest);
    size_t close = inside;
    while (close < limit && text[close] != '`') ++close;
    if (close == limit || Py_UNICODE_ISSPACE(text[close - 1])) return 0;
    const size_t end = past_ticks(close);
    const bool opens_quotation = end < text.size() && is_word(text[end]) &&
                                 !is_word(text[close - 1]) && !is_unspaced(text[end]);
    return end - close == inside - start && !opens_quotation ? end : 0;
}

template <typename Visit>
void visit_marks(PyObject *object, Visit visit) {
    read_text(object, [&](auto text) {
        for (size_t at = 0; (at = next_where(text, at, could_be_mark)) < text.size(); ++at) {
            const char32_t c = text[at];
            const auto family =
                std::ranges::find_if(families, [=](auto f) { return is_one_of(c, f); });
            if (family == families.end()) continue;
            const char32_t before = at ? text[at - 1] : ' ';
            const char32_t after = at + 1 < text.size() ? text[at + 1] : ' ';
            if (c == '`' && (!is_word(before) || is_unspaced(before))) {
                // Whatever marks code holds are its own, so it encloses as a bracket does.
                if (const size_t end = code_end(text, at)) {
                    visit(Mark{round_bracket, at, at + 1, true, before});
                    visit(Mark{round_bracket, end - 1, end, false, c});
                    at = end - 1;
                    continue;
                }
            }
            if (is_one_of(c, U"'’`") && is_word(before) && is_word(after)) continue;

            Mark mark{static_cast<size_t>(family - families.begin()), at, at + 1, false, before};
            if ((c == '\'' || c == '`') && after == c) {  // ``typewriter quotes''
                mark.family = double_quote;
                mark.end = ++at + 1;
            }
            mark.opens = c == '`' || opens(text, mark);
            visit(mark);
        }
    });
}

}  // namespace

std::vector<std::pair<size_t, size_t>> enclosed_stretches(PyObject *text) {
    std::vector<std::pair<size_t, size_t>> found;
    std::array<std::vector<size_t>, families.size()> waiting;
    visit_marks(text, [&](const Mark &mark) {
        auto &opened = waiting[mark.family];
        if (mark.opens) return opened.push_back(mark.start);
        if (opened.empty()) return;
        size_t start = opened.back();
        opened.pop_back();
        if (mark.end - start > longest) return;
        for (; !found.empty() && found.back().second > start; found.pop_back()) {
            start = std::min(start, found.back().first);
        }
        found.emplace_back(start, mark.end);
    });
    return found;
}

Balance quotation_balance(PyObject *sentence) {
    std::array<size_t, families.size()> depth{};
    bool closes_unopened = false;
    visit_marks(sentence, [&](const Mark &mark) {
        if (mark.family == round_bracket) return;
        if (mark.opens) {
            ++depth[mark.family];
        } else if (depth[mark.family]) {
            --depth[mark.family];
        } else {
            // The marks in "the parents' room" and 'a 5" nail' close nothing.
            closes_unopened |= mark.family == single_quote ? is_one_of(mark.before, U".!?,")
                                                           : !is_digit(mark.before);
        }
    });
    return {closes_unopened, std::ranges::max(depth) > 0};
}

}  // namespace compend
