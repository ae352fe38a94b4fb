/*
 * A stand-in for NVIDIA's libcuda.so.1, for machines that we do not have. Its memory is the host's, and its kernels do
 * nothing. CARDS has a letter for each card:
 *   i idle, h half full, b busy, o too old, x out of order, c corrupts what a peer sends it, n offers no peer access,
 *   f fails to compile
 * What a test wants to know goes to standard output, in lines that start with "cuda: ".
 */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { OK = 0, DEVICE_UNAVAILABLE = 46, NO_DEVICE = 100, UNKNOWN = 999 };
enum { MULTIPROCESSORS = 16, MAJOR = 75, MINOR = 76 };
enum { PTX = 1 };
static const size_t TOTAL = 24000000000;

/* A context is its card's number plus one. */
static __thread intptr_t current;

static char kind(intptr_t card) { return getenv("CARDS")[card]; }

static int say(const char *what, intptr_t number) {
    printf("cuda: %s %d\n", what, (int)number);
    return fflush(stdout);
}

/* What has been taken and not given back. It is told as a card is closed. */
static _Atomic int modules, buffers, streams, events;

int cuInit(void) { return kind(0) ? OK : NO_DEVICE; }
int cuDriverGetVersion(int *version) { *version = 12060; return OK; }
int cuDeviceGetCount(int *count) { *count = strlen(getenv("CARDS")); return OK; }
int cuDeviceGet(int *device, int number) { *device = number; return kind(number) == 'x' ? UNKNOWN : OK; }
int cuDeviceGetName(char *name, int room, int card) { snprintf(name, room, "Card %c", 'A' + card); return OK; }
int cuDeviceTotalMem_v2(size_t *bytes) { *bytes = TOTAL; return OK; }
int cuDeviceCanAccessPeer(int *can, int card) { *can = kind(card) != 'n'; return OK; }

int cuDeviceGetAttribute(int *value, int what, int card) {
    *value = what == MAJOR ? (kind(card) == 'o' ? 5 : 8) : what == MINOR ? 2 : what == MULTIPROCESSORS ? 80 : 1;
    return OK;
}

int cuDevicePrimaryCtxRetain(intptr_t *context, int card) {
    *context = card + 1;
    return kind(card) == 'b' ? DEVICE_UNAVAILABLE : say("open", card);
}

int cuDevicePrimaryCtxRelease_v2(int card) {
    say("modules held", modules);
    say("buffers held", buffers);
    say("streams held", streams);
    say("events held", events);
    return say("close", card);
}

int cuCtxSetCurrent(intptr_t context) { current = context; return OK; }

int cuMemGetInfo_v2(size_t *free, size_t *total) {
    *total = TOTAL;
    *free = kind(current - 1) == 'h' ? TOTAL / 2 : TOTAL - 500000000;
    return OK;
}

int cuMemAlloc_v2(void **memory, size_t bytes) { *memory = calloc(1, bytes); buffers++; return OK; }
int cuMemHostAlloc(void **memory, size_t bytes) { return cuMemAlloc_v2(memory, bytes); }
int cuMemFree_v2(void *memory) { free(memory); buffers--; return OK; }
int cuMemFreeHost(void *memory) { return cuMemFree_v2(memory); }
int cuModuleLoadData(void) { return kind(current - 1) == 'f' ? UNKNOWN : say("loaded modules", ++modules); }

/* The linker's state is its copy of the PTX, which is also the image that it makes. */
int cuLinkCreate_v2(unsigned count, void *options, void *values, char ***linker) {
    *linker = calloc(1, sizeof(char *));
    return OK;
}

int cuLinkAddData_v2(char **linker, int type, char *ptx, size_t bytes) {
    *linker = strdup(ptx);
    return type == PTX && strlen(ptx) + 1 == bytes ? OK : UNKNOWN;
}

int cuLinkComplete(char **linker, char **image) { *image = *linker; return OK; }
int cuLinkDestroy(char **linker) { free(*linker); free(linker); return OK; }
int cuModuleLoadDataEx(void *module, char *image) { return strstr(image, ".entry") ? cuModuleLoadData() : UNKNOWN; }

int cuModuleUnload(void) { modules--; return OK; }
int cuStreamCreate(void) { streams++; return OK; }
int cuStreamDestroy_v2(void) { streams--; return OK; }
int cuEventCreate(void) { events++; return OK; }
int cuEventDestroy_v2(void) { events--; return OK; }
int cuMemcpyHtoD_v2(void *to, void *from, size_t bytes) { memcpy(to, from, bytes); return OK; }
int cuMemcpyDtoH_v2(void *to, void *from, size_t bytes) { return cuMemcpyHtoD_v2(to, from, bytes); }
int cuMemcpyDtoHAsync_v2(void *to, void *from, size_t bytes) { return cuMemcpyHtoD_v2(to, from, bytes); }
int cuMemcpyHtoDAsync_v2(void *to, void *from, size_t bytes) { return cuMemcpyHtoD_v2(to, from, bytes); }
int cuMemcpy2DAsync_v2(void) { return say("copy to the host from", current - 1); }

int cuMemsetD32Async(uint32_t *words, uint32_t value, size_t count) {
    while (count--) words[count] = value;
    return OK;
}

/* One end of a CUDA_MEMCPY3D_PEER. */
struct end {
    size_t x, y, z, level;
    int type;
    char *host, *device, *array;
    intptr_t context;
    size_t pitch, height;
};

int cuMemcpy3DPeerAsync(struct { struct end from, to; size_t width, height; } *copy) {
    for (size_t row = 0; row < copy->height; row++) {
        memcpy(copy->to.device + row * copy->to.pitch, copy->from.device + row * copy->from.pitch, copy->width);
    }
    /* One bit, and only in a large copy. */
    if (kind(copy->to.context - 1) == 'c' && copy->width > 1000) copy->to.device[copy->width] ^= 1;
    return say("peer copy to", copy->to.context - 1);
}

#define SUCCEEDS(name) int name(void) { return OK; }
SUCCEEDS(cuCtxEnablePeerAccess)
SUCCEEDS(cuEventRecord)
SUCCEEDS(cuEventSynchronize)
SUCCEEDS(cuFuncSetAttribute)
SUCCEEDS(cuLaunchCooperativeKernel)
SUCCEEDS(cuLaunchKernel)
SUCCEEDS(cuModuleGetFunction)
SUCCEEDS(cuStreamSynchronize)
SUCCEEDS(cuStreamWaitEvent)
