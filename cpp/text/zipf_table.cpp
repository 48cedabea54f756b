#include "text/zipf_table.hpp"

#include <bit>
#include <limits>

#include "arrays.hpp"
#include "text/prefetch.hpp"

namespace compend {
namespace {

constexpr std::string_view header =
    "\x82\xA6"
    "format\xA2"
    "cB\xA7"
    "version\x01";
constexpr const char *damaged = "not a table of word frequencies";

// Reads the little of MessagePack that the files use.
struct Reader {
    std::string_view rest;

    std::string_view bytes(size_t count) {
        require(count <= rest.size(), damaged);
        return std::exchange(rest, rest.substr(count)).substr(0, count);
    }

    size_t number(size_t width) {
        size_t value = 0;
        for (const uint8_t byte : bytes(width)) value = value << 8 | byte;
        return value;
    }

    size_t array_size() {
        const size_t type = number(1);
        if (type >> 4 == 0x9) return type & 0xF;
        require(type == 0xDC || type == 0xDD, damaged);
        return number(type == 0xDC ? 2 : 4);
    }

    std::string_view word() {
        const size_t type = number(1);
        require(type >> 5 == 0x5 || type == 0xD9, damaged);
        return bytes(type == 0xD9 ? number(1) : type & 0x1F);
    }
};

template <typename Visit>
void for_each_word(std::string_view file, Visit visit) {
    Reader reader{file};
    const size_t items = reader.array_size();
    require(items <= std::numeric_limits<uint16_t>::max(), damaged);
    require(reader.bytes(header.size()) == header, damaged);
    for (uint16_t centibels = 0; centibels + 1u < items; ++centibels) {
        for (size_t left = reader.array_size(); left; --left) visit(reader.word(), centibels);
    }
}

uint64_t hash_of(std::string_view word) { return std::hash<std::string_view>{}(word); }

uint8_t check_of(uint64_t hash) { return static_cast<uint8_t>(hash >> 24); }

double zipf_of(uint16_t centibels) { return 9 - centibels / 100.0; }

}  // namespace

ZipfTable::ZipfTable(std::string file, std::string_view stem_sizes) : file_(std::move(file)) {
    require(file_.size() < 1 << 24, damaged);
    size_t count = 0, rank = 0;
    for_each_word(file_, [&](std::string_view, uint16_t) { ++count; });
    require(stem_sizes.empty() || stem_sizes.size() == count, "each word needs a stem");
    slots_.resize(std::bit_ceil(count + count / 2 + 1));
    for_each_word(file_, [&](std::string_view word, uint16_t centibels) {
        const uint64_t hash = hash_of(word);
        const uint8_t stem_size = stem_sizes.empty() ? 0 : stem_sizes[rank++];
        slots_[slot_of(word, hash)] = {static_cast<uint32_t>(word.data() - file_.data()), stem_size,
                                       centibels, static_cast<uint8_t>(word.size()),
                                       check_of(hash)};
    });
}

std::optional<ZipfTable::Entry> ZipfTable::find(std::string_view word) const {
    return find(word, hash_of(word));
}

// All the slots are sent for, and then all their words, before any is compared.
std::vector<std::optional<ZipfTable::Entry>> ZipfTable::find_all(
    std::span<const std::string_view> words) const {
    const size_t last = slots_.size() - 1;
    std::vector<uint64_t> hashes(words.size());
    for (size_t i = 0; i < words.size(); ++i) {
        hashes[i] = hash_of(words[i]);
        prefetch(&slots_[hashes[i] & last]);
    }
    for (const uint64_t hash : hashes) prefetch(word_in(slots_[hash & last]).data());
    std::vector<std::optional<Entry>> entries(words.size());
    for (size_t i = 0; i < words.size(); ++i) entries[i] = find(words[i], hashes[i]);
    return entries;
}

std::optional<ZipfTable::Entry> ZipfTable::find(std::string_view word, uint64_t hash) const {
    const Slot slot = slots_[slot_of(word, hash)];
    if (!slot.size) return {};
    return Entry{zipf_of(slot.centibels), static_cast<uint8_t>(slot.stem_size)};
}

std::vector<std::string_view> ZipfTable::at_least(double zipf) const {
    std::vector<std::string_view> words;
    for (const Slot slot : slots_) {
        if (slot.size && zipf_of(slot.centibels) >= zipf) words.push_back(word_in(slot));
    }
    return words;
}

// The slot that holds the word, or else the empty one where it would go.
size_t ZipfTable::slot_of(std::string_view word, uint64_t hash) const {
    for (size_t place = hash;; ++place) {
        const Slot slot = slots_[place &= slots_.size() - 1];
        if (!slot.size || (slot.check == check_of(hash) && word_in(slot) == word)) return place;
    }
}

}  // namespace compend
