// Looks words up in one of wordfreq's files as it stands, which is quicker than unpacking it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace compend {

// The file is a MessagePack array: a header, and then for each centibel an array of UTF-8 words.
class ZipfTable {
public:
    struct Entry {
        double zipf;
        uint8_t stem_size;  // its stem is so many of its first characters; 0 if that is unknown
    };

    ZipfTable() = default;
    // There is a stem's size for each word in the file's order, or else for none.
    ZipfTable(std::string file, std::string_view stem_sizes);

    std::optional<Entry> find(std::string_view word) const;
    std::vector<std::optional<Entry>> find_all(std::span<const std::string_view> words) const;
    std::vector<std::string_view> at_least(double zipf) const;

private:
    struct Slot {
        uint32_t start : 24, stem_size : 8;
        uint16_t centibels;
        uint8_t size;   // 0 in an empty slot
        uint8_t check;  // some bits of the word's hash, which spare most comparisons
    };

    std::optional<Entry> find(std::string_view word, uint64_t hash) const;
    size_t slot_of(std::string_view word, uint64_t hash) const;
    std::string_view word_in(Slot slot) const { return {file_.data() + slot.start, slot.size}; }

    std::string file_;
    std::vector<Slot> slots_ = std::vector<Slot>(1);
};

}  // namespace compend
