package org.spikewright.internal.backend.cuda;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUresult;
import jcuda.driver.JCudaDriver;

/**
 * A CUDA context with the kernels loaded. A card's primary context is shared by all who use the card, and each of them
 * ends with {@link #release}. A context is current per thread, so every way into the runtime begins with {@link #enter}.
 */
final class Context {
    /** The ready-made modules that hold no step kernel. */
    static final String SUPPORT = "support";

    static final String PATTERNS = "patterns";

    /** Opening a card takes a third of a second, so it stays open this long for the next run, and is then given back. */
    private static final int LINGER_SECONDS = 10;

    /** The open primary contexts by card. The class's lock guards it, and their counts of users and releases. */
    private static final Map<Integer, Context> SHARED = new HashMap<>();

    final CUcontext handle = new CUcontext();
    final int gpu;
    final SparePinned sparePinned = new SparePinned(memory -> JCudaDriver.cuMemFreeHost(memory.pointer()));
    private final CUdevice device;
    private final boolean shared;
    private int users;
    private long releases;

    private final Map<String, KernelModule> modules = new HashMap<>();

    private Context(int gpu, boolean shared) {
        this.gpu = gpu;
        this.shared = shared;
        device = Driver.device(gpu);
        Driver.check(
                shared
                        ? JCudaDriver.cuDevicePrimaryCtxRetain(handle, device)
                        : JCudaDriver.cuCtxCreate(handle, 0, device),
                "starting");
    }

    static synchronized Context shared(int gpu) {
        Context context = SHARED.computeIfAbsent(gpu, number -> new Context(number, true));
        context.users++;
        return context;
    }

    static synchronized boolean isOpen(int gpu) {
        return SHARED.containsKey(gpu);
    }

    /** Gives a card back to other programs now, unless it is in use here. */
    static synchronized void closeIfUnused(int gpu) {
        Context context = SHARED.get(gpu);
        if (context != null && context.users == 0) {
            SHARED.remove(gpu);
            // The context lives on where another library in the process holds it too.
            JCudaDriver.cuCtxSetCurrent(context.handle);
            context.modules.values().forEach(KernelModule::unload);
            context.sparePinned.freeAll();
            JCudaDriver.cuDevicePrimaryCtxRelease(context.device);
        }
    }

    static Context separate(int gpu) {
        return new Context(gpu, false);
    }

    void enter() {
        Driver.check(JCudaDriver.cuCtxSetCurrent(handle), "switching GPUs");
    }

    int attribute(int attribute) {
        return Driver.attribute(device, attribute);
    }

    /** Returns one of the ready-made modules, which starts to load at its first mention, and again after a failure. */
    synchronized KernelModule module(String name) {
        KernelModule module = modules.get(name);
        if (module == null || module.hasFailed()) {
            Supplier<String> ptx = () -> KernelTables.resource(name + ".ptx");
            module = name.equals(SUPPORT) || name.equals(PATTERNS)
                    ? KernelModule.linked(this, ptx, "compiling the kernels")
                    : KernelModule.whole(this, ptx, "compiling the kernels");
            modules.put(name, module);
        }
        return module;
    }

    /** Waits for the modules that are loading. */
    synchronized void awaitModules() {
        modules.values().forEach(KernelModule::await);
    }

    /** Opens another context's memory to this one, which must be current. Returns false where that is not safe. */
    boolean reach(Context other) {
        if (other.equals(this)) {
            return true;
        }
        Pairing pairing = Pairing.between(other.gpu, gpu);
        enter();
        return pairing == Pairing.DIRECT && enablePeer(other);
    }

    /** Asks the driver for access to another context's memory, and returns whether it says yes. */
    boolean enablePeer(Context other) {
        if (other.gpu == gpu) {
            return true;
        }
        int[] possible = new int[1];
        Driver.check(JCudaDriver.cuDeviceCanAccessPeer(possible, device, other.device), "pairing GPUs");
        if (possible[0] == 0) {
            return false;
        }
        enter();
        int result = JCudaDriver.cuCtxEnablePeerAccess(other.handle, 0);
        return result == CUresult.CUDA_SUCCESS || result == CUresult.CUDA_ERROR_PEER_ACCESS_ALREADY_ENABLED;
    }

    void release() {
        if (!shared) {
            sparePinned.freeAll();
            JCudaDriver.cuCtxDestroy(handle);
            return;
        }
        synchronized (Context.class) {
            users--;
            long release = ++releases;
            CompletableFuture.delayedExecutor(LINGER_SECONDS, TimeUnit.SECONDS, Runnable::run)
                    .execute(() -> closeIfIdleSince(release));
        }
    }

    private void closeIfIdleSince(long release) {
        synchronized (Context.class) {
            if (release == releases && equals(SHARED.get(gpu))) {
                closeIfUnused(gpu);
            }
        }
    }
}
