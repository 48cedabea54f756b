#include "annotate/syntax.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

namespace compend {
namespace {

constexpr size_t deepest = 50, most_counted = 1000;
constexpr std::u32string_view class_letters = U"wWdDsS";

void expect(bool holds, const char *fault) {
    if (!holds) throw std::invalid_argument(std::string("the pattern has ") + fault);
}

bool is_in_class(char32_t c, char letter) {
    const char small = letter | 0x20;
    const bool is_member = small == 'w'   ? is_word_character(c)
                           : small == 'd' ? Py_UNICODE_ISDECIMAL(c)
                                          : Py_UNICODE_ISSPACE(c);
    return is_member == (letter == small);
}

const Buckets beyond_ascii = ~Buckets() << 128;

const Buckets &buckets_of_class(char letter) {
    static const auto all = [] {
        std::array<Buckets, class_letters.size()> all;
        for (size_t i = 0; i < all.size(); ++i)
            for (char32_t c = 0; c < 128; ++c)
                all[i][c] = is_in_class(c, static_cast<char>(class_letters[i]));
        return all;
    }();
    return all[class_letters.find(letter)];
}

// Adds the other cases of a set's letters, with the four beyond ASCII that Python counts.
void add_cases(CharacterSet &set) {
    for (const auto &[first, last] : std::vector(set.ranges)) {
        for (char32_t c = first; c <= last; ++c) {
            if (Py_UNICODE_TOLOWER(c) == c && Py_UNICODE_TOUPPER(c) == c) continue;
            expect(c < 128, "a letter beyond ASCII whose case is ignored");
            const char32_t small = c | 0x20;
            set.ranges.emplace_back(c ^ 0x20, c ^ 0x20);
            if (small == 'i') set.ranges.emplace_back(0x130, 0x131);
            if (small == 's') set.ranges.emplace_back(0x17F, 0x17F);
            if (small == 'k') set.ranges.emplace_back(0x212A, 0x212A);
        }
    }
}

class Parser {
public:
    explicit Parser(std::u32string_view source) : rest_(source) {}

    Syntax whole() {
        ignores_case_ = take(U"(?i)");
        Node root = choice();
        expect(rest_.empty(), "an unopened bracket");
        return {std::move(root), std::move(sets_)};
    }

private:
    bool is_next(std::u32string_view any) const {
        return !rest_.empty() && std::ranges::find(any, rest_[0]) != any.end();
    }

    bool take(std::u32string_view text) {
        if (!rest_.starts_with(text)) return false;
        rest_.remove_prefix(text.size());
        return true;
    }

    char32_t next() {
        expect(!rest_.empty(), "an early end");
        return std::exchange(rest_, rest_.substr(1))[0];
    }

    Node choice() {
        Node node{Node::choice};
        do node.parts.push_back(sequence());
        while (take(U"|"));
        return node.parts.size() == 1 ? std::move(node.parts[0]) : std::move(node);
    }

    Node sequence() {
        Node node{Node::sequence};
        while (!rest_.empty() && !is_next(U"|)")) {
            Node part = atom();
            if (is_next(U"?*+{")) part = repeated(std::move(part));
            const bool follows_text =
                !node.parts.empty() && node.parts.back().kind == Node::literal;
            if (follows_text && part.kind == Node::literal)
                node.parts.back().text += part.text;
            else
                node.parts.push_back(std::move(part));
        }
        return node.parts.size() == 1 ? std::move(node.parts[0]) : std::move(node);
    }

    Node atom() {
        expect(!is_next(U"?*+{"), "nothing to repeat");
        if (!is_next(U"([.^$\\")) return literal(next());
        if (take(U"(")) return group();
        if (take(U"[")) return run_of(bracketed());
        if (take(U".")) return run_of({{{'\n', '\n'}}, "", true, {}});
        if (take(U"^")) return {Node::start};
        if (take(U"$")) return {Node::end};
        if (take(U"\\b")) return {Node::boundary};
        CharacterSet set;
        return take_class(set) ? run_of(std::move(set)) : literal(character());
    }

    Node literal(char32_t c) {
        if (ignores_case_) return run_of({{{c, c}}, "", false, {}});
        return {.kind = Node::literal, .text = {c}};
    }

    Node run_of(CharacterSet set) {
        if (ignores_case_) add_cases(set);
        set.fill_buckets();
        sets_.push_back(std::move(set));
        return {.kind = Node::run, .set = sets_.size() - 1};
    }

    Node group() {
        expect(++depth_ < deepest, "too many brackets");
        const bool ignored_case = ignores_case_;
        Node look{Node::sequence};
        if (take(U"?i:")) {
            ignores_case_ = true;
        } else if (!take(U"?:") && take(U"?")) {
            look.kind = take(U"<") ? Node::behind : Node::ahead;
            expect(is_next(U"=!"), "an unknown kind of group");
            look.is_negated = next() == '!';
        }
        Node inside = choice();
        expect(take(U")"), "an unclosed bracket");
        ignores_case_ = ignored_case;
        --depth_;
        if (look.kind == Node::sequence) return inside;
        look.parts.push_back(std::move(inside));
        return look;
    }

    Node repeated(Node part) {
        if (part.kind == Node::literal && part.text.size() == 1)
            part = run_of({{{part.text[0], part.text[0]}}, "", false, {}});
        Node node{Node::repeat};
        if (part.kind == Node::run && part.least == 1 && part.most == 1)
            node = std::move(part);
        else
            node.parts.push_back(std::move(part));
        const char32_t mark = next();
        node.least = mark == '{' ? count() : mark == '+';
        node.most = mark == '?' ? 1 : Node::unbounded;
        if (mark == '{' && !take(U",}")) {
            node.most = take(U",") ? count() : node.least;
            expect(take(U"}") && node.least <= node.most, "a bad count");
        }
        // Laziness changes where a match ends, but not whether there is one.
        node.is_possessive = !take(U"?") && take(U"+");
        expect(!node.is_possessive || node.kind == Node::run, "a possessive group");
        return node;
    }

    size_t count() {
        size_t value = 0;
        do {
            const char32_t digit = next() - '0';
            value = 10 * value + digit;
            expect(digit < 10 && value <= most_counted, "a bad count");
        } while (is_next(U"0123456789"));
        return value;
    }

    CharacterSet bracketed() {
        CharacterSet set;
        set.is_negated = take(U"^");
        do {
            const bool is_class = take_class(set);
            const char32_t first = is_class ? 0 : character();
            const bool is_range = !rest_.starts_with(U"-]") && take(U"-");
            const char32_t last = is_range ? character() : first;
            expect(first <= last && !(is_class && is_range), "a bad range");
            if (!is_class) set.ranges.emplace_back(first, last);
        } while (!take(U"]"));
        return set;
    }

    bool take_class(CharacterSet &set) {
        if (rest_.size() < 2 || rest_[0] != '\\' || class_letters.find(rest_[1]) == rest_.npos)
            return false;
        next();
        set.classes += static_cast<char>(next());
        return true;
    }

    char32_t character() {
        if (take(U"\\n")) return '\n';
        const bool is_escaped = take(U"\\");
        const char32_t c = next();
        expect(!is_escaped || !is_word_character(c), "an unknown escape");
        return c;
    }

    std::u32string_view rest_;
    std::vector<CharacterSet> sets_;
    bool ignores_case_ = false;
    size_t depth_ = 0;
};

}  // namespace

bool CharacterSet::lists(char32_t c) const {
    const auto spans = [=](auto range) { return range.first <= c && c <= range.second; };
    const auto holds = [=](char letter) { return is_in_class(c, letter); };
    return is_negated !=
           (std::ranges::any_of(ranges, spans) || std::ranges::any_of(classes, holds));
}

void CharacterSet::fill_buckets() {
    for (const auto &[first, last] : ranges)
        for (char32_t c = first; c <= last && c < first + 256; ++c) buckets.set(bucket_of(c));
    for (const char letter : classes) buckets |= buckets_of_class(letter) | beyond_ascii;
    if (is_negated) buckets = ~buckets | beyond_ascii;
}

Syntax parse_pattern(std::u32string_view source) { return Parser(source).whole(); }

}  // namespace compend
