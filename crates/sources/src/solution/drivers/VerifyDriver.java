import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** Answers {@code n k row col} lines with the class and the method that the arguments name. */
public final class VerifyDriver {
    private static final int NO_FUNCTION = 86;
    private static final String DRIVER_FAULT = "verify-driver-fault:";
    private static final long STACK_BYTES = 256L << 20;
    private static final int FRAMES_SHOWN = 8;

    public static void main(String[] arguments) {
        BufferedReader cases = new BufferedReader(new InputStreamReader(System.in));
        PrintStream answers = System.out;
        System.setIn(new ByteArrayInputStream(new byte[0]));
        System.setOut(System.err);
        Runnable work = () -> {
            try {
                serve(Class.forName(arguments[0]), arguments[1], cases, answers);
                System.exit(0);
            } catch (InvocationTargetException error) {
                fail(error.getCause());
            } catch (LinkageError error) {
                fail(error);
            } catch (Throwable error) {
                System.err.println("\n" + DRIVER_FAULT + " " + error);
                System.exit(1);
            }
        };
        new Thread(null, work, "solution", STACK_BYTES).start();
    }

    private static void serve(Class<?> owner, String name, BufferedReader cases, PrintStream answers)
            throws Exception {
        Method method = find(owner, name);
        method.setAccessible(true);
        Constructor<?> constructor = null;
        if (!Modifier.isStatic(method.getModifiers())) {
            constructor = owner.getDeclaredConstructor();
            constructor.setAccessible(true);
        }
        for (String line; (line = cases.readLine()) != null; ) {
            String[] words = line.split(" ");
            Object[] numbers = new Object[words.length];
            for (int i = 0; i < words.length; i++) {
                numbers[i] = convert(words[i], method.getParameterTypes()[i]);
            }
            Object result = method.invoke(constructor == null ? null : constructor.newInstance(), numbers);
            // A float prints too few digits to stand for its exact value as a double.
            answers.println(result instanceof Float ? (Object) ((Float) result).doubleValue() : result);
            answers.flush();
        }
    }

    private static Object convert(String word, Class<?> type) {
        if (type == long.class || type == Long.class) return Long.valueOf(word);
        if (type == double.class || type == Double.class) return Double.valueOf(word);
        if (type == short.class || type == Short.class) return Short.valueOf(word);
        if (type == byte.class || type == Byte.class) return Byte.valueOf(word);
        return Integer.valueOf(word);
    }

    /** The overload with four parameters; a public one if there are several. */
    private static Method find(Class<?> owner, String name) {
        Method found = null;
        for (Method method : owner.getDeclaredMethods()) {
            boolean fits = method.getName().equals(name) && method.getParameterCount() == 4;
            if (fits && (found == null || Modifier.isPublic(method.getModifiers()))) {
                found = method;
            }
        }
        if (found == null) {
            System.exit(NO_FUNCTION);
        }
        return found;
    }

    /** Prints a trace short enough for its first line to be among the last of standard error. */
    private static void fail(Throwable error) {
        for (Throwable cause = error; cause != null; cause = cause.getCause()) {
            System.err.println(cause);
            StackTraceElement[] frames = cause.getStackTrace();
            for (int i = 0; i < Math.min(frames.length, FRAMES_SHOWN); i++) {
                System.err.println("\tat " + frames[i]);
            }
        }
        System.exit(1);
    }
}
