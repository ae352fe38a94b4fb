package org.spikewright.internal.backend.cuda;

import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUevent;
import jcuda.driver.CUevent_flags;
import jcuda.driver.CUfunction;
import jcuda.driver.CUstream;
import jcuda.driver.CUstream_flags;
import jcuda.driver.JCudaDriver;
import org.spikewright.internal.random.Draws;
import org.spikewright.internal.runtime.Bits;

/** One partition's share of a GPU: its streams and all that it allocates, which closing gives back. */
final class Gpu implements AutoCloseable {
    static final int THREADS = 256;

    final Context context;
    /** All kernels run in this stream, and so in order. */
    final CUstream work = new CUstream();

    private final Set<Buffer> buffers = Collections.newSetFromMap(new IdentityHashMap<>());
    private final SmallBuffers small = new SmallBuffers(new SmallBuffers.Memory() {
        @Override
        public Buffer allocate(long words) {
            return allocateWhole(words);
        }

        @Override
        public void upload(Buffer buffer, long first, int[] words) {
            copy(buffer, first, Pointer.to(words), words.length);
        }
    });
    private final Set<Pinned> pinned = Collections.newSetFromMap(new IdentityHashMap<>());
    private final List<CUstream> streams = new ArrayList<>();
    private final List<CUevent> events = new ArrayList<>();
    private final Map<String, CUfunction> kernels = new HashMap<>();
    private final Set<KernelModule> generated = new HashSet<>();
    private Buffer normals = Buffer.NONE;
    private boolean pooling;

    Gpu(Context context) {
        this.context = context;
        context.enter();
        open(work);
    }

    CUstream open(CUstream stream) {
        Driver.check(JCudaDriver.cuStreamCreate(stream, CUstream_flags.CU_STREAM_NON_BLOCKING), "setting up");
        streams.add(stream);
        return stream;
    }

    CUevent event() {
        CUevent event = new CUevent();
        Driver.check(JCudaDriver.cuEventCreate(event, CUevent_flags.CU_EVENT_DISABLE_TIMING), "setting up");
        events.add(event);
        return event;
    }

    /** Returns memory that holds anything, or {@link Buffer#NONE} for no words. */
    Buffer allocate(long words) {
        if (words == 0) {
            return Buffer.NONE;
        }
        if (pooling && words <= SmallBuffers.MOST_WORDS) {
            return small.cut((int) words);
        }
        Buffer buffer = allocateWhole(words);
        buffers.add(buffer);
        return buffer;
    }

    private Buffer allocateWhole(long words) {
        context.enter();
        CUdeviceptr pointer = new CUdeviceptr();
        Driver.check(JCudaDriver.cuMemAlloc(pointer, 4 * words), "setting up");
        return Buffer.of(pointer, words);
    }

    /**
     * Runs a set-up whose small buffers are {@link SmallBuffers pooled}. It must not use {@link #work} itself: the methods
     * here send the pool before the device needs it.
     */
    <T> T pooled(Supplier<T> setUp) {
        pooling = true;
        T made = setUp.get();
        pooling = false;
        small.send();
        return made;
    }

    Buffer filled(long words, int value) {
        Buffer buffer = allocate(words);
        fill(buffer, 0, words, value);
        return buffer;
    }

    void fill(Buffer buffer, long first, long words, int value) {
        if (small.isUnsent(buffer)) {
            small.fill(buffer, first, words, value);
        } else if (words > 0) {
            context.enter();
            Driver.check(JCudaDriver.cuMemsetD32Async(buffer.at(first), value, words, work), "clearing memory");
        }
    }

    Buffer holding(int[] words) {
        Buffer buffer = allocate(words.length);
        upload(buffer, 0, words);
        return buffer;
    }

    Buffer holding(float[] values) {
        if (values.length <= SmallBuffers.MOST_WORDS) {
            return holding(Bits.of(values));
        }
        Buffer buffer = allocate(values.length);
        upload(buffer, 0, Pointer.to(values), values.length);
        return buffer;
    }

    /** Returns the table behind normal draws. */
    Buffer normals() {
        normals = normals.exists() ? normals : holding(Draws.normalTable());
        return normals;
    }

    Pinned pin(long words) {
        if (words == 0) {
            return Pinned.NONE;
        }
        Pinned memory = context.sparePinned.take(words).orElseGet(() -> lock(words));
        pinned.add(memory);
        return memory;
    }

    private Pinned lock(long words) {
        context.enter();
        Pointer pointer = new Pointer();
        Driver.check(JCudaDriver.cuMemHostAlloc(pointer, 4 * words, 0), "locking host memory");
        return new Pinned(
                pointer,
                pointer.getByteBuffer(0, 4 * words)
                        .order(ByteOrder.nativeOrder())
                        .asIntBuffer());
    }

    void free(Buffer buffer) {
        if (buffers.remove(buffer)) {
            await();
            Driver.check(JCudaDriver.cuMemFree(buffer.pointer()), "freeing memory");
        } else {
            small.free(buffer);
        }
    }

    void free(Pinned memory) {
        if (pinned.remove(memory)) {
            await();
            Driver.check(JCudaDriver.cuMemFreeHost(memory.pointer()), "freeing memory");
        }
    }

    long bytes() {
        return 4 * (buffers.stream().mapToLong(Buffer::words).sum() + small.wordsInUse());
    }

    void upload(Buffer buffer, long first, int[] words) {
        if (small.isUnsent(buffer)) {
            small.write(buffer, first, words);
        } else if (words.length > 0) {
            upload(buffer, first, Pointer.to(words), words.length);
        }
    }

    void upload(Buffer buffer, long first, Pointer from, long words) {
        if (words > 0) {
            await();
            copy(buffer, first, from, words);
        }
    }

    private void copy(Buffer buffer, long first, Pointer from, long words) {
        context.enter();
        Driver.check(JCudaDriver.cuMemcpyHtoD(buffer.at(first), from, 4 * words), "copying to it");
        // From pageable memory the call may return before the data has landed, and our stream would not wait.
        Driver.check(JCudaDriver.cuStreamSynchronize(new CUstream()), "copying to it");
    }

    int[] download(Buffer buffer) {
        return download(buffer, 0, Math.toIntExact(buffer.words()));
    }

    int[] download(Buffer buffer, long first, int count) {
        int[] words = new int[count];
        download(buffer, first, Pointer.to(words), count);
        return words;
    }

    void download(Buffer buffer, long first, Pointer to, long words) {
        if (words > 0) {
            await();
            Driver.check(JCudaDriver.cuMemcpyDtoH(to, buffer.at(first), 4 * words), "copying from it");
        }
    }

    /** Returns the module that every run needs. */
    KernelModule support() {
        return context.module(Context.SUPPORT);
    }

    /** Queues a kernel with a thread for each of so many things, in each of so many rows of the grid. */
    void launch(String kernel, long threads, int rows, Struct argument) {
        if (threads > 0) {
            launch(kernels.computeIfAbsent(kernel, name -> support().kernel(name)), threads, rows, argument);
        }
    }

    void launch(CUfunction kernel, long threads, int rows, Struct argument) {
        if (threads > 0) {
            small.send();
            context.enter();
            int blocks = Math.toIntExact((threads + THREADS - 1) / THREADS);
            Driver.check(
                    JCudaDriver.cuLaunchKernel(
                            kernel, blocks, rows, 1, THREADS, 1, 1, 0, work, arguments(argument), null),
                    "launching a kernel");
        }
    }

    /** Starts to compile generated PTX. The module lasts until it is unloaded, or this closes. */
    KernelModule compile(Supplier<String> ptx) {
        KernelModule module = KernelModule.whole(context, ptx, "compiling the equations");
        generated.add(module);
        return module;
    }

    void unload(KernelModule module) {
        if (generated.contains(module)) {
            await();
            module.unload();
            generated.remove(module);
        }
    }

    static Pointer arguments(Struct only) {
        return Pointer.to(Pointer.to(only.words()));
    }

    /** Waits for the work stream. A kernel's failure shows here. */
    void await() {
        small.send();
        context.enter();
        Driver.check(JCudaDriver.cuStreamSynchronize(work), "running");
    }

    // After a failure every call may fail too, and nothing could be done about it, so the results below are ignored.

    void stop() {
        JCudaDriver.cuCtxSetCurrent(context.handle);
        streams.forEach(JCudaDriver::cuStreamSynchronize);
    }

    @Override
    public void close() {
        stop();
        context.awaitModules();
        generated.forEach(KernelModule::unload);
        buffers.forEach(buffer -> JCudaDriver.cuMemFree(buffer.pointer()));
        small.slabs().forEach(slab -> JCudaDriver.cuMemFree(slab.pointer()));
        pinned.forEach(context.sparePinned::keep);
        pinned.clear();
        events.forEach(JCudaDriver::cuEventDestroy);
        streams.forEach(JCudaDriver::cuStreamDestroy);
        context.release();
    }
}
