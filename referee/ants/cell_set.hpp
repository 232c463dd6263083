#pragma once

#include <bit>

#include "protocol/ants_geometry.hpp"

namespace formic::ants {

// A bit for each cell, so that sight is worked out 64 cells at a time and comes out in the protocol's order.
class CellSet {
public:
    explicit CellSet(Torus torus)
        : row_shift_(std::bit_width(static_cast<unsigned>(torus.cols - 1) / word_size)),
          words_(static_cast<std::size_t>(torus.rows) << row_shift_) {}

    bool contains(Cell cell) const { return (words_[word_of(cell)] & bit_of(cell)) != 0; }
    void insert(Cell cell) { words_[word_of(cell)] |= bit_of(cell); }
    void erase(Cell cell) { words_[word_of(cell)] &= ~bit_of(cell); }
    void clear() { std::ranges::fill(words_, 0); }

    // `length` cells of one row, none of them past its end.
    void insert_run(Cell first, int length) {
        while (length > 0) {
            const int skipped = first.col % word_size;
            const int taken = std::min(length, word_size - skipped);
            words_[word_of(first)] |= ~Word{0} >> (word_size - taken) << skipped;
            first.col += taken;
            length -= taken;
        }
    }

    int size() const {
        int count = 0;
        for (const Word word : words_) count += std::popcount(word);
        return count;
    }

    // Row by row. `visit` may erase the cell that it is given.
    template <typename Visit>
    void for_each_also_in(const CellSet& other, Visit visit) const {
        for (std::size_t at = 0, size = words_.size(); at < size; ++at) {
            for (Word word = words_[at] & other.words_[at]; word != 0; word &= word - 1) {
                const int row = static_cast<int>(at >> row_shift_);
                visit(Cell{row, (static_cast<int>(at) - (row << row_shift_)) * word_size + std::countr_zero(word)});
            }
        }
    }

    template <typename Visit>
    void for_each(Visit visit) const {
        for_each_also_in(*this, visit);
    }

private:
    using Word = std::uint64_t;
    static constexpr int word_size = 64;

    std::size_t word_of(Cell cell) const {
        return (cell.row << row_shift_) + static_cast<unsigned>(cell.col) / word_size;
    }
    static Word bit_of(Cell cell) { return Word{1} << (static_cast<unsigned>(cell.col) % word_size); }

    unsigned row_shift_;  // A row has a power of two of words, which spares a division.
    std::vector<Word> words_;
};

// The cells that can be walked to from `start`, over cells that are open.
template <typename IsOpen>
CellSet reachable_from(Torus torus, Cell start, IsOpen is_open) {
    CellSet reached(torus);
    reached.insert(start);
    for (std::vector<Cell> edge{start}; !edge.empty();) {
        const Cell cell = edge.back();
        edge.pop_back();
        for (const Direction way : directions) {
            const Cell next = torus.step(cell, way);
            if (reached.contains(next) || !is_open(next)) continue;
            reached.insert(next);
            edge.push_back(next);
        }
    }
    return reached;
}

}  // namespace formic::ants
