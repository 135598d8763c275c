import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Lists the methods of a compiled Java or Kotlin file, calls one on each line of input, or runs its main.
 * The arguments are {@code list}, {@code call} or {@code main}, the build folder, and a method.
 */
public final class VerifyDriver {
    private static final long STACK_BYTES = 256L << 20;
    private static final int FRAMES_SHOWN = 8;
    private static final String NOT_THE_SOLUTION = "(VerifyDriver|META-INF|javafx|kotlin|org.jetbrains|org.intellij)\\b.*";

    /** A method, and the class to call it on, which may have inherited it. */
    private static final class Function {
        final Class<?> owner;
        final Method method;

        Function(Class<?> owner, Method method) {
            this.owner = owner;
            this.method = method;
        }

        /** The name as the source has it. Kotlin puts bare functions into a class named after the file. */
        String path() {
            String scope = owner.getName().replaceAll(".*\\.", "").replace("$Companion", "").replace('$', '.');
            return scope.equals("SolutionKt") ? method.getName() : scope + "." + method.getName();
        }

        Object call(Object... arguments) throws Exception {
            method.setAccessible(true);
            return method.invoke(Modifier.isStatic(method.getModifiers()) ? null : create(owner), arguments);
        }
    }

    public static void main(String[] arguments) {
        Runnable work = () -> {
            try {
                run(arguments);
            } catch (InvocationTargetException error) {
                crash(error.getCause());
            } catch (ExceptionInInitializerError error) {
                crash(error);
            } catch (Throwable error) {
                giveUp("verify-driver-fault", error);
            }
        };
        new Thread(null, work, "solution", STACK_BYTES).start();
    }

    private static void run(String[] arguments) throws Exception {
        List<Function> functions = findFunctions(Paths.get(arguments[1]));
        if (arguments[0].equals("main")) {
            Function main = functions.stream().filter(one -> one.method.getName().equals("main")).findFirst().orElse(null);
            if (main == null) giveUp("verify-refusal", "it has no main");
            main.call(main.method.getParameterCount() == 0 ? new Object[0] : new Object[] {new String[0]});
            System.out.flush();
            return;
        }
        BufferedReader cases = new BufferedReader(new InputStreamReader(System.in));
        PrintStream answers = takeOutput();
        System.setIn(new ByteArrayInputStream(new byte[0]));
        functions.removeIf(function -> function.method.getReturnType() == void.class);
        functions.removeIf(function -> function.method.getName().matches("equals|hashCode|toString|values|valueOf"));
        if (arguments[0].equals("list")) {
            for (Function function : functions) {
                Stream<String> names = Arrays.stream(function.method.getParameters()).map(parameter -> parameter.getName());
                answers.println(function.path() + names.collect(Collectors.joining(", ", "(", ")")));
            }
        } else {
            functions.removeIf(function -> !function.path().equals(arguments[2]));
            serve(functions, cases, answers);
        }
        answers.flush();
        System.exit(0);
    }

    /** The stream for the answers. Where the system allows, descriptor 1 is closed so that the solution cannot write to it. */
    private static PrintStream takeOutput() throws IOException {
        PrintStream answers = System.out;
        if (new File("/dev/stdout").canWrite()) {
            answers = new PrintStream(new FileOutputStream("/dev/stdout"), false, "UTF-8");
            System.out.close();
        }
        System.setOut(System.err);
        return answers;
    }

    /** Every method that can be called. Among overloads, one that takes numbers comes first, then a public one. */
    private static List<Function> findFunctions(Path folder) throws Exception {
        Path jar = folder.resolve("solution.jar");
        Path root = Files.exists(jar) ? FileSystems.newFileSystem(jar, (ClassLoader) null).getPath("/") : folder;
        List<Function> functions = new ArrayList<>();
        for (Path file : Files.walk(root).collect(Collectors.toList())) {
            String name = root.relativize(file).toString().replaceAll("[/\\\\]", ".");
            if (!name.endsWith(".class") || name.matches(NOT_THE_SOLUTION) || name.matches(".*\\$\\d.*")) continue;
            Class<?> owner = Class.forName(name.replaceAll("\\.class$", ""), false, VerifyDriver.class.getClassLoader());
            for (Class<?> at = owner; at != null && at.getClassLoader() != null; at = at.getSuperclass()) {
                for (Method method : at.getDeclaredMethods()) {
                    boolean isStatic = Modifier.isStatic(method.getModifiers());
                    boolean isCallable = isStatic ? at == owner : !Modifier.isAbstract(owner.getModifiers());
                    if (isCallable && !method.isSynthetic()) functions.add(new Function(owner, method));
                }
            }
            for (Method method : owner.getMethods()) {
                boolean isOwn = method.getDeclaringClass().getClassLoader() != null;
                if (method.isDefault() && isOwn && !Modifier.isAbstract(owner.getModifiers())) functions.add(new Function(owner, method));
            }
        }
        functions.sort(Comparator.comparing(Function::path)
                .thenComparing(function -> !Arrays.stream(function.method.getParameterTypes()).allMatch(Class::isPrimitive))
                .thenComparing(function -> !Modifier.isPublic(function.method.getModifiers())));
        return functions;
    }

    private static void serve(List<Function> overloads, BufferedReader cases, PrintStream answers) throws Exception {
        answers.println(Double.toHexString(1.0 / 3));
        for (String line; (line = cases.readLine()) != null; ) {
            String[] words = line.split(" ");
            Function function = overloads.stream().filter(one -> one.method.getParameterCount() == words.length).findFirst().get();
            Object[] numbers = new Object[words.length];
            for (int i = 0; i < words.length; i++) {
                numbers[i] = convert(words[i], function.method.getParameterTypes()[i]);
            }
            Object result = function.call(numbers);
            boolean isFloat = result instanceof Float || result instanceof Double;
            answers.println(isFloat ? Double.toHexString(((Number) result).doubleValue()) : result);
            answers.flush();
        }
    }

    private static Object convert(String word, Class<?> type) {
        try {
            if (type == int.class || type == Integer.class) return Integer.valueOf(word);
            if (type == long.class || type == Long.class) return Long.valueOf(word);
            if (type == double.class || type == Double.class) return Double.valueOf(word);
            if (type == float.class || type == Float.class) return Float.valueOf(word);
            if (type == short.class || type == Short.class) return Short.valueOf(word);
            if (type == byte.class || type == Byte.class) return Byte.valueOf(word);
        } catch (NumberFormatException error) {
            // It is refused below.
        }
        return giveUp("verify-refusal", word + " does not fit the type of its parameter, " + type.getSimpleName());
    }

    /** A new instance. For an inner class, an instance of the enclosing class is made first. */
    private static Object create(Class<?> owner) throws Exception {
        boolean isInner = owner.isMemberClass() && !Modifier.isStatic(owner.getModifiers());
        try {
            Constructor<?> constructor = isInner ? owner.getDeclaredConstructor(owner.getEnclosingClass()) : owner.getDeclaredConstructor();
            constructor.setAccessible(true);
            return isInner ? constructor.newInstance(create(owner.getEnclosingClass())) : constructor.newInstance();
        } catch (NoSuchMethodException | InstantiationException error) {
            return giveUp("verify-refusal", owner.getSimpleName() + " cannot be made without arguments");
        }
    }

    /** Tells verify why the driver stops, so that it is not taken for a crash. */
    private static Object giveUp(String marker, Object reason) {
        System.err.println("\n" + marker + ": " + reason);
        System.exit(1);
        return null;
    }

    /** Prints a short trace, because verify keeps only the last lines of standard error and needs the first line. */
    private static void crash(Throwable error) {
        for (Throwable cause = error; cause != null; cause = cause.getCause()) {
            System.err.println(cause);
            Arrays.stream(cause.getStackTrace())
                    .filter(frame -> !frame.getClassName().matches("VerifyDriver.*|.*\\.reflect\\..*|java.lang.Thread"))
                    .limit(FRAMES_SHOWN)
                    .forEach(frame -> System.err.println("\tat " + frame));
        }
        System.exit(1);
    }
}
