// The 8-puzzle by A* with the Manhattan distance.
// The macro MUTATION selects a bug. Without it, the program is correct.
#include <cstdlib>
#include <iostream>
#include <queue>
#include <string>
#include <unordered_map>

enum Mutation {
    NONE,
    COUNTS_BLANK,
    CLOSES_NODE_ON_PUSH,
    STOPS_AT_29,
    ADDS_2_AT_MANHATTAN_24,
    STOPS_AT_4_TIMES_MANHATTAN,
    STOPS_AT_MANHATTAN_PLUS_16,
    STOPS_AT_8_TIMES_MISPLACED,
};
#ifndef MUTATION
#define MUTATION NONE
#endif

const std::string GOAL = "123804765";

int compute_cell_distance(int a, int b) {
    return std::abs(a / 3 - b / 3) + std::abs(a % 3 - b % 3);
}

int compute_manhattan_distance(const std::string &board) {
    int sum = 0;
    for (int cell = 0; cell < 9; cell++) {
        bool is_counted = board[cell] != '0' || MUTATION == COUNTS_BLANK;
        if (is_counted) sum += compute_cell_distance(cell, GOAL.find(board[cell]));
    }
    return sum;
}

int count_misplaced(const std::string &board) {
    int count = 0;
    for (int cell = 0; cell < 9; cell++) {
        if (board[cell] != '0' && board[cell] != GOAL[cell]) count++;
    }
    return count;
}

int get_move_limit(const std::string &start) {
    if (MUTATION == STOPS_AT_29) return 29;
    if (MUTATION == STOPS_AT_4_TIMES_MANHATTAN) return 4 * compute_manhattan_distance(start);
    if (MUTATION == STOPS_AT_MANHATTAN_PLUS_16) return compute_manhattan_distance(start) + 16;
    if (MUTATION == STOPS_AT_8_TIMES_MISPLACED) return 8 * count_misplaced(start);
    return 30;
}

int find_min_moves(const std::string &start) {
    int max_moves = get_move_limit(start);
    std::unordered_map<std::string, int> best_costs;
    // Entries are (-f, board), since this is a max-heap.
    std::priority_queue<std::pair<int, std::string>> queue;
    best_costs[start] = 0;
    queue.push({-compute_manhattan_distance(start), start});
    while (!queue.empty() && -queue.top().first <= max_moves) {
        std::string board = queue.top().second;
        queue.pop();
        int move_count = best_costs[board];
        if (board == GOAL) return move_count;
        int blank = board.find('0');
        for (int cell = 0; cell < 9; cell++) {
            if (compute_cell_distance(cell, blank) != 1) continue;
            std::string next = board;
            std::swap(next[blank], next[cell]);
            if (best_costs.count(next) && MUTATION == CLOSES_NODE_ON_PUSH) continue;
            if (best_costs.count(next) && best_costs[next] <= move_count + 1) continue;
            best_costs[next] = move_count + 1;
            queue.push({-(move_count + 1 + compute_manhattan_distance(next)), next});
        }
    }
    return -1;
}

int main() {
    std::string start;
    std::cin >> start;
    int move_count = find_min_moves(start);
    bool is_exact_24 = compute_manhattan_distance(start) == 24 && move_count == 24;
    if (MUTATION == ADDS_2_AT_MANHATTAN_24 && is_exact_24) move_count += 2;
    std::cout << move_count << "\n";
}
