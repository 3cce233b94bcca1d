// The knights by IDA* with the misplaced-knights heuristic.
// The macro MUTATION selects a bug. Without it, the program is correct.
#include <iostream>
#include <string>

enum Mutation {
    NONE,
    COUNTS_BLANK,
    STOPS_AT_14,
    STOPS_AT_16,
    REJECTS_12_MISPLACED,
    REJECTS_13_MISPLACED,
    STOPS_AT_5_TIMES_MISPLACED,
    STOPS_AT_MISPLACED_PLUS_11,
};
#ifndef MUTATION
#define MUTATION NONE
#endif

const std::string GOAL = "111110111100*110000100000";
const int ROW_OFFSETS[8] = {-2, -2, -1, -1, 1, 1, 2, 2};
const int COLUMN_OFFSETS[8] = {-1, 1, -2, 2, -2, 2, -1, 1};
std::string board = GOAL;

int count_misplaced() {
    int count = 0;
    for (int square = 0; square < 25; square++) {
        bool is_counted = board[square] != '*' || MUTATION == COUNTS_BLANK;
        if (is_counted && board[square] != GOAL[square]) count++;
    }
    return count;
}

bool can_reach_goal(int blank, int previous, int limit) {
    int heuristic = count_misplaced();
    if (heuristic == 0) return true;
    if (heuristic > limit) return false;
    for (int direction = 0; direction < 8; direction++) {
        int row = blank / 5 + ROW_OFFSETS[direction];
        int column = blank % 5 + COLUMN_OFFSETS[direction];
        int square = 5 * row + column;
        if (row < 0 || row > 4 || column < 0 || column > 4 || square == previous) continue;
        std::swap(board[blank], board[square]);
        bool is_solved = can_reach_goal(square, blank, limit - 1);
        std::swap(board[blank], board[square]);
        if (is_solved) return true;
    }
    return false;
}

int find_min_moves() {
    int heuristic = count_misplaced();
    if (MUTATION == REJECTS_12_MISPLACED && heuristic >= 12) return -1;
    if (MUTATION == REJECTS_13_MISPLACED && heuristic >= 13) return -1;
    int max_moves = 15;
    if (MUTATION == STOPS_AT_14) max_moves = 14;
    if (MUTATION == STOPS_AT_16) max_moves = 16;
    for (int limit = heuristic; limit <= max_moves; limit++) {
        if (MUTATION == STOPS_AT_5_TIMES_MISPLACED && limit > 5 * heuristic) break;
        if (MUTATION == STOPS_AT_MISPLACED_PLUS_11 && limit > heuristic + 11) break;
        if (can_reach_goal(board.find('*'), -1, limit)) return limit;
    }
    return -1;
}

int main() {
    int case_count;
    std::cin >> case_count;
    for (int i = 0; i < case_count; i++) {
        for (int square = 0; square < 25; square++) std::cin >> board[square];
        std::cout << find_min_moves() << "\n";
    }
}
