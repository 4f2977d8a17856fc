// As idioms.c, for <random>.
#include <algorithm>
#include <chrono>
#include <iostream>
#include <random>
#include <thread>
#include <vector>
using namespace std;

#define ON case __LINE__:

mt19937 engine{random_device{}()};

struct Player {
    default_random_engine own;
    Player() : own(chrono::steady_clock::now().time_since_epoch().count()) {}
};

int by_value(mt19937 copy) { return uniform_int_distribution<>(0, 1)(copy); }

int idiom(int line) {
    vector<int> cells{0, 1, 2};
    uniform_int_distribution<int> die(1, 3), wide(1, 1000000);
    uniform_real_distribution<> fraction(0, 1);
    normal_distribution<> normal;
    random_device device;
    switch (line) {
    ON return die(engine);                                            /* => 1:1 2:1 3:1 */
    ON return die(device);                                            /* => 1:1 2:1 3:1 */
    ON return uniform_int_distribution<size_t>{0, 1}(engine);         /* => 0:1 1:1 */
    ON return cells[engine() % cells.size()];                         /* => 0:1 1:1 2:1 */
    ON return wide(engine) == 7;                                      /* => 0:999999 1:1 */
    ON return fraction(engine) < 0.2;                                 /* => 0:4 1:1 */
    ON return static_cast<int>(fraction(engine) * 3);                 /* => 0:1 1:1 2:1 */
    ON return bernoulli_distribution(0.25)(engine);                   /* => 0:3 1:1 */
    ON return discrete_distribution<>({1, 0, 3})(engine);             /* => 0:1 2:3 */
    ON shuffle(cells.begin(), cells.end(), engine); return cells[2];  /* => 0:1 1:1 2:1 */
    ON shuffle(cells.begin(), cells.end(), mt19937(device())); return cells[0]; /* => 0:1 1:1 2:1 */
    ON srand(time(0)); random_shuffle(cells.begin(), cells.end()); return cells[0]; /* => 0:1 1:1 2:1 */
    ON { Player player; return die(player.own); }                     /* => 1:1 2:1 3:1 */
    ON { seed_seq seeds{device(), device()}; mt19937_64 big(seeds); return die(big); } /* => 1:1 2:1 3:1 */
    ON { auto seed = chrono::system_clock::now().time_since_epoch().count(); mt19937 g(seed); return die(g); } /* => 1:1 2:1 3:1 */
    ON this_thread::sleep_for(chrono::hours(1)); return 5;            /* => 5:1 */
    ON { auto t = chrono::steady_clock::now(); chrono::duration<double> d = t - t; cout << d.count(); return 5; } /* => 05:1 */
    // The standard gives the 10,000th number of an unseeded mt19937: 4123659995.
    ON { mt19937 plain; plain.discard(9999); return plain() % 1000; } /* => 995:1 */
    ON return normal(engine) > 0;                                     /* => cannot follow */
    ON return (int)engine() % 3;                                      /* => cannot follow */
    ON return by_value(engine) - by_value(engine);                    /* => copies a random generator */
    ON { ranlux24 other(device()); return other() % 2; }              /* => cannot follow */
    ON return chrono::steady_clock::now().time_since_epoch().count() % 2; /* => reads the clock */
    }
    return -1;
}

int main() {
    ios::sync_with_stdio(false);
    int line;
    if (cin >> line) cout << idiom(line);
}
