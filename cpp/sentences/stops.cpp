#include "sentences/stops.hpp"

#include <string>

#include "text/characters.hpp"

namespace compend {
namespace {

constexpr size_t longest_abbreviation = 6;

// The ASCII word that ends at `end`, in small letters; empty unless a space or nothing precedes it.
template <typename Text>
std::string word_before(Text text, size_t end) {
    size_t start = end;
    while (start && within(text[start - 1] | 0x20, 'a', 'z')) --start;
    std::string word;
    if (start && text[start - 1] != ' ') return word;
    for (const char32_t c : text.subspan(start, end - start)) word += static_cast<char>(c | 0x20);
    return word;
}

}  // namespace

std::vector<std::pair<size_t, bool>> find_stops(
    PyObject *object, const std::function<bool(const char *)> &is_doubtful) {
    std::vector<std::pair<size_t, bool>> stops;
    read_text(object, [&](auto text) {
        for (size_t at = 0; at + 1 < text.size(); ++at) {
            const char32_t c = text[at];
            if (c != '.' && c != '!' && c != '?' && c != U'…') continue;
            bool is_plain = c == '.' && text[at + 1] == ' ' && at + 2 < text.size() &&
                            (within(text[at + 2], 'A', 'Z') || text[at + 2] == '"');
            if (is_plain) {
                const std::string word = word_before(text, at);
                is_plain = word.size() > longest_abbreviation ||
                           (word.size() > 1 && !is_doubtful(word.c_str()));
            }
            stops.emplace_back(at + is_plain, is_plain);
        }
    });
    return stops;
}

}  // namespace compend
