// What the host tells the kernels. KernelTables.java reads this very file to lay the structs out, so it holds nothing but
// plain structs and enums. A step is the low 32 bits of its number, and may go round.
#pragma once

typedef unsigned short u16;
typedef unsigned int u32;
typedef unsigned long long u64;
typedef long long i64;

struct Range {
    int first, end;
};

// A number for each neuron, or one for all where `each` is null.
struct Property {
    const float* each;
    float all;
};

// The same for a type of the user's, in whichever precision its code reads.
struct Fixed {
    const void* each;
    u64 all;
};

struct Decay {
    float kept, lost;
};

enum Slot { A, B, C, D, INPUT_SCALE, K, V_REST, V_THRESHOLD, V_PEAK, V_FLOOR, TAU_MS, REFRACTORY_STEPS, SLOTS };
enum Kind { IZHIKEVICH4, IZHIKEVICH9, LIF, EQUATIONS, POISSON_SOURCE, SCRIPTED_SOURCE };
enum Noise { NO_NOISE, OWN_NOISE, ONE_NOISE };
enum Receptors { CURRENT, DECAYING_CURRENT, CONDUCTANCE, RISING_CONDUCTANCE };

// What generated code is to do for a neuron, as the numbers of bits.
enum Mode { CONCLUDING, BEGINNING, RENEWING, INTEGRATING, HAS_FIRED };

// The same for a synapse.
enum SynapseMode { SUMMING, MOVING, ON_PRE, ON_POST };

// One built-in neuron during a step. It lives in registers, except that compartments pass theirs through memory.
struct Cell {
    float v, u, a, b, c, d, inputScale, k, vRest, vThreshold, vPeak, vFloor, tauMs;
    float held, ampa, gabaA, nmda, gabaB, input;
    int fired;
};

struct Background {
    const u32* thresholds;
    i64 amount;
    Range neurons;
    int thresholdCount, least, channel;
    int feedsSlow;  // whether it also goes two channels on
};

// A stimulus that is on in the batch. Its amounts lie step after step, one for all its neurons or one for each.
struct Stimulus {
    const double* amounts;
    Range neurons;
    int width, target;
};

struct Stimuli {
    const Stimulus* each;
    int count;
};

struct Neighbour {
    int group;
    float conductance;
};

struct Group {
    Property slots[SLOTS];
    Property drive, targetHz;
    u64 key;
    float* state;  // an array of `stride` numbers for each that the model stores
    float* receptors;  // likewise
    u64* sums;  // by step parity, channel and neuron
    int2* lastSpike;  // the latest stamp and the one before it, or null where no plastic synapse ends
    double* rateEstimate;
    float* dopamine;
    int* releases;  // dopaminergic arrivals by step parity, or null
    const int* probes;  // each neuron's column in a frame or -1, or null where none has one
    Cell* cells;
    const Background* backgrounds;
    const Neighbour* neighbours;
    const int* compartments;  // the groups of the cell that this one leads
    const Stimuli* stimuli;  // or null where it never has any
    double rateGain, rateDecay;
    Range immediate;  // the connections that its spikes reach in the step of their stamp
    int backgroundCount, neighbourCount, compartmentCount;
    int firstScriptTile;  // its column in a row of the script
    int kind, size, stride, firstTile, indexInFile, noise, dopamineColumn;
    int storedCount, probesSpikes;  // what a frame holds of a built-in neuron
    int program, firstFixed, fixedCount;  // a type's generated code, and its place among the Fixed
    int plain;  // four-parameter Izhikevich under Euler, with nothing but synapses and a current
    int alike;  // whether no property differs from neuron to neuron
    int bare;  // whether it has no modulation, no STDP and no monitor besides that of its spikes
    int narrowRates;
    float noiseSd, homeostasisScale, windowS, dopamineBase;
    Decay dopamineDecay;
};
static_assert(sizeof(Group) == 464, "KernelTables");

struct Status {
    u64 fault;  // the least step << 32 | group << 10 | stored number
    u64 busyNanos;
    u32 arrivedBefore;  // `arrived` as the last launch left it
    u64 padding[13];
    u32 arrived;
};

// What a connection with a type of the user's has besides. Its synapses are in the order of the connection's.
struct TypedSynapses {
    u32* records;
    const int* pre;  // or null where it is not stepped or reads nothing of its source
    const u32* ordinals;  // each synapse's place in the wiring, by which it draws, or null
    const u32* columnSynapse;  // or null without onPost
    const float *preState, *postState;
    const float* normals;
    Status* status;
    u64 key;
    i64 baseStep;
    u32 era;
    int program, recordWords, preStride, postStride, faultItem, learning, hasOnPre, hasOnPost;
    int targetStride, historyMask;  // of the spikes
};

// Synapses are sorted by source neuron and then by delay. A segment is those of one source neuron and one delay.
struct Connection {
    const u32* segmentStart;
    const int* post;
    float* weights;  // null while oneWeight serves
    const int* slots;  // a copy of each short segment's targets, at a fixed stride, or null
    u64* sums;
    int* releases;
    const u32* sourceSpikes;
    const u32* targetSpikes;
    float *byArrival, *byTarget;
    const u32 *columnStart, *columnSegment, *columnOf;
    int2* lastArrival;  // by segment: the latest step and the one before it
    const int2* lastSpike;
    const float *onArrival, *onTargetSpike;
    int* stp;
    float* efficacies;
    const TypedSynapses* typed;  // or null. Its Fixed numbers follow it.
    double stpU, keptU, keptX;
    u64 parityStride, slowOffset;
    int sourceStride, sourceTiles, targetTiles, minDelaySteps, span, rowWidth, columnWidth;
    int lastArrivalLag, lastTargetLag, target, gated;
    u32 synapses;
    u32 spanShift;  // added to a step, it gives a number with the whole step's remainder by `span`
    float oneWeight, gain, fastGain, slowGain, maxWeight;
};
static_assert(sizeof(Connection) == 272, "KernelTables");

enum Task { DELIVER, PAIR_ARRIVALS, PAIR_TARGET_SPIKES, INTEGRATE, STEP_SYNAPSES };

// The threads that share a segment or a column: a warp, four, or one.
enum Width { WIDE, MEDIUM, NARROW, WIDTHS };

// A run of items, each of which one warp does in every step: a tile of neurons, 32 * stretch words of spike bits, or
// 32 * stretch synapses.
struct Job {
    int firstItem, endItem, task, index, firstLag, stretch;
    int modes;  // those that generated code is to do in it
    int unused;  // what follows the jobs must be aligned for pointers
};

// The jobs, groups, connections and Fixed follow it in memory, in that order.
struct Partition {
    u32* history;  // spike bits, by stamp modulo the ring's length and then by tile
    const float* normals;
    const u32* script;  // the scripted sources' tiles, by step of the batch
    const int* frameColumns;  // each tile's column in a frame, or -1
    u64* spikeCounts;  // by tile
    Status* status;
    i64 baseStep;  // the whole number of a step that is less than 2^31 before any of the batch
    u32 era;  // the high half of the batch's steps, as it joins the purpose of a draw
    int stageCount, stageEnds[6];  // a barrier follows the items of each stage
    int jobCount, groupCount, connectionCount, tableBytes, itemsARound, queueLimit;
    int tiles, neuronTiles, historyMask, scriptWords, frameWords, sourceLead;
    int receptorKind, channels, substeps, rungeKutta;
    float substepMs, chancePerHz, updateScale, updateDecay;
    Decay decay[6];
    float scale[6];
};
static_assert(sizeof(Partition) == 240, "KernelTables");

// The argument of every kernel that works on a whole partition.
struct Launch {
    const Partition* partition;
    u32* frames;  // the fault in two words, then what each step of the batch records
    u32 batchStep, step;
    int steps, learning;
    int arrived;  // whether the arrivals of the first step are done
};

// What rings.cuh has besides.

// Who emits a connection's spikes. The groups of the partition's neurons count on from the last.
enum Sender { REMOTE, SOURCE, FIRST_GROUP };

// One channel's sums in shared memory. A step's slot is its number & mask.
struct Ring {
    u32 offset, mask, slotBytes;
    int overflows;  // whether some delay is longer than the ring
};

// A connection into one channel, with its rows sorted by the slices of its target. What is read together lies in 16 bytes.
struct Inlet {
    const u32* synapses;  // the delay less the least << placeBits | the target's place in its slice
    const float* weights;  // null while oneWeight serves
    Ring ring;
    float oneWeight, gain, countsPerUnit;
    int minDelaySteps;
    const u32* starts;  // by source neuron and slice
    int channel, span;
    const u32* spikes;
    const Range* reach;  // by slice, the tiles of the source that have synapses onto it
    int sender, spikeStride;
    int placeBits, unused;  // with fewer than 16, each synapse is a u16
};

// A block's part of a group.
struct Slice {
    Ring rings[16];
    u64* far;  // by channel, step & farMask and neuron
    u64 wideArrays;
    u32 farMask;

    int laneBits;  // 2 to this power threads share a piece of a run
    int group, index, count;  // it is one of the group's `count` slices
    int first, tiles, stride;  // its first neuron, and the neurons of a full slice
    int channels, bytes, firstInlet, inletCount, sourceInlets, overflows;  // the inlets from its own sources come first
    u32 perQuads;  // 2^32 / (8 * tiles), rounded up
    int stateArrays, stateWords, receptorWords;  // of a neuron in shared memory, or all 0 where they stay on the device
};

struct RingLaunch {
    Launch launch;
    const Slice* slices;
    const Inlet* inlets;
    u64* mail;  // by parity, round and reading thread
    i64 step;
    int modes;  // those that generated code is to do
    u32 historyMask, historyTiles;
    u64 tag;  // no letter has a higher one yet
    int exchangeSteps, readers, lanes, rounds;  // so many threads read the mail, with so many for each sender
    u32 perLanes;  // 2^32 / lanes, rounded up
    int ownStamps, remoteStamps;  // the latest so many, up to the first step, are yet to be delivered
};

// The arguments of the other kernels.

enum Spread { CONSTANT, UNIFORM, NORMAL, BOUNDED_NORMAL };

struct Distribution {
    const void* table;  // of a normal one: floats, or doubles where it has bounds
    double offset, spread;
    int kind;
};

// One axis of the two groups' grids.
struct Axis {
    double radius;
    int sourceExtent, extent;
};

// How a connection's synapses are made, and which of its rows a launch is to work on.
struct Recipe {
    u32* rowStart;  // each row's size while they are counted
    u32* segmentStart;
    int* post;  // null while they are counted
    float* weights;
    int* madePost;  // a batch of rows in the order of their targets, from synapse `firstMade` on
    int* madeLags;  // null where all delays are equal, and the batch is made in `post` and `weights` themselves
    float* madeWeights;
    double* incoming;  // the number of synapses onto each neuron, or null where no formula reads it
    u32* scratch;  // the hash tables of chooseNeurons, or the marks of listPairs
    const u64* operands;  // the keys and the tables' addresses that generated code reads
    u64 key;
    Distribution weight, delayMs;
    Axis axes[3];
    double gapScale, stepsPerMs, halfStep;
    Range rows, sources, targets;
    u32 firstMade;
    int skipsSelf, diagonal, wrap, gaussian;
    int degree, inDegree, slots, repeats;
    int span, firstLag, delayChoices;  // of delays that are drawn evenly
    int stepsOfLag0;
    float minWeight, maxWeight;
};

struct Columns {
    const u32* segmentStart;
    const int* post;
    u32* columnStart;
    u32* columnSegment;  // null for the first pass, which only counts
    u32* columnOf;
    u64 segments;
};

struct Slots {
    const u32* segmentStart;
    const int* post;
    int* slots;
    u64 words, width;
};

struct Slicing {
    const u32* segmentStart;
    const int* post;
    const float* weights;
    u32 *starts, *synapses;
    float* slicedWeights;
    Range* reach;
    int rows, span, slices, stride, placeBits;
};

struct Trains {
    const u32* history;
    u32* words;  // by 32 stamps and neuron
    u32 firstStamp, historyMask, historyTiles, stride;
};

struct Pairings {
    Connection connection;
    const u32* sourceTrains;  // from the stamp that arrives in the first step through the longest delay
    const u32* targetTrains;
    const int2* spikesBefore;  // the target's lastSpike as it was before these steps
    u64 segments;
    u32 firstStep;
    int steps;
};

struct WeightMap {
    float* weights;
    u64 count;
    float scale, bias, minWeight, maxWeight;
};

struct RowCopy {
    const u32* from;
    u32* to;
    u32 firstStamp;
    int fromStride, width, historyMask;
};
