import java.io.ByteArrayInputStream;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import javassist.ClassPool;
import javassist.CtClass;

/**
 * Turns each bind to all interfaces into a bind to loopback. The shuffle service and the MapReduce
 * application master have no setting for their addresses.
 */
public final class LoopbackAgent implements ClassFileTransformer {
  private static final String BIND_SIGNATURE =
      "(Ljava/net/ProtocolFamily;Ljava/io/FileDescriptor;Ljava/net/InetAddress;I)V";

  public static void premain(String options, Instrumentation instrumentation) {
    instrumentation.addTransformer(new LoopbackAgent());
  }

  @Override
  public byte[] transform(ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] code) {
    if (!"sun/nio/ch/Net".equals(name)) return null;
    try {
      CtClass net = new ClassPool(true).makeClass(new ByteArrayInputStream(code));
      net.getMethod("bind", BIND_SIGNATURE)
          .insertBefore("if ($3.isAnyLocalAddress()) $3 = java.net.InetAddress.getLoopbackAddress();");
      return net.toBytecode();
    } catch (Throwable failure) {
      // The JVM ignores what a transformer throws, and would go on to listen everywhere.
      failure.printStackTrace();
      Runtime.getRuntime().halt(1);
      return null;
    }
  }
}
