// agree: once all are given
import java.lang.management.ManagementFactory;

/** Prints what the JVM says of itself. */
public class AsksAboutTheJvm {
    public static void main(String[] arguments) throws Exception {
        Runtime runtime = Runtime.getRuntime();
        System.out.println(runtime.maxMemory() + " " + (runtime.totalMemory() - runtime.freeMemory()));
        System.out.println(ProcessHandle.current().pid() + " " + ManagementFactory.getRuntimeMXBean().getName());
        System.out.println(ManagementFactory.getRuntimeMXBean().getUptime());
        System.out.println(ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
        System.out.println(ManagementFactory.getClassLoadingMXBean().getLoadedClassCount());
        System.out.println(ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime());
        ManagementFactory.getGarbageCollectorMXBeans().forEach(collector -> System.out.println(collector.getName()));
        System.out.println(Thread.currentThread().getId() + " " + new Thread().getId());
        System.out.println(Thread.getAllStackTraces().keySet().stream().map(Thread::getName).sorted().toList());
        System.out.println(System.getProperty("flavour"));
    }
}
