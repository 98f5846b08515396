// The benchmark workloads on ns-3's bare event core, in its fastest form: no
// nodes, devices or packets, the priority-queue scheduler, one event a message.
//
//   workloads path|ring N ROUNDS
//   workloads push N TRIALS
#include <ns3/core-module.h>

#include <algorithm>
#include <cstdio>
#include <numeric>
#include <random>
#include <string>
#include <vector>

using namespace ns3;

static std::minstd_rand generator(1);
static std::vector<int> value, order, informed;
static long messages;

static void ReceiveLeast(int to, int uid) { value[to] = std::min(value[to], uid); }

static void FloodRound(bool ring, int roundsLeft) {
  int n = order.size();
  if (!ring) std::shuffle(order.begin(), order.end(), generator);
  for (int i = 0; i < (ring ? n : n - 1); i++) {
    int u = order[i], v = order[(i + 1) % n];
    Simulator::Schedule(TimeStep(1), &ReceiveLeast, v, value[u]);
    Simulator::Schedule(TimeStep(1), &ReceiveLeast, u, value[v]);
    messages += 2;
  }
  if (roundsLeft > 1) Simulator::Schedule(TimeStep(2), &FloodRound, ring, roundsLeft - 1);
}

static void ReceiveRumour(int to) {
  if (!value[to]) informed.push_back(to);
  value[to] = 1;
}

static void PushRound() {
  int n = value.size();
  if (int(informed.size()) == n) return;
  std::uniform_int_distribution<int> other(0, n - 2);
  for (int u : informed) {
    int peer = other(generator);
    Simulator::Schedule(TimeStep(1), &ReceiveRumour, peer + (peer >= u));
    messages++;
  }
  Simulator::Schedule(TimeStep(2), &PushRound);
}

int main(int argc, char** argv) {
  if (argc != 4) return std::fputs("usage: workloads path|ring|push N COUNT\n", stderr), 2;
  std::string workload = argv[1];
  int n = std::stoi(argv[2]), count = std::stoi(argv[3]);
  Simulator::SetScheduler(ObjectFactory("ns3::PriorityQueueScheduler"));
  if (workload == "push") {
    for (int trial = 0; trial < count; trial++) {
      value.assign(n, 0);
      informed.clear();
      ReceiveRumour(0);
      Simulator::ScheduleNow(&PushRound);
      Simulator::Run();
    }
  } else {
    order.resize(n);
    std::iota(order.begin(), order.end(), 0);
    value = order;
    Simulator::ScheduleNow(&FloodRound, workload == "ring", count);
    Simulator::Run();
  }
  std::printf("%ld messages\n", messages);
  Simulator::Destroy();
}
