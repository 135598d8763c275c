namespace VerifyHarness;

// These imports are inside the namespace, so that a class of the solution cannot hide one of their types.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using System.Threading;
using System.Threading.Tasks;

/// <summary>
/// Lists the methods of the solution, calls one on each line of input, or runs its own Main.
/// The arguments are list, call or main, and a method.
/// </summary>
static class VerifyDriver
{
    const int StackBytes = 256 << 20;
    const int FramesShown = 8;
    const BindingFlags AnyMember = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.Instance;

    record Function(string Path, Type Owner, MethodInfo Method);

    [DllImport("libc")]
    static extern int dup2(int from, int to);

    static void Main(string[] arguments)
    {
        var worker = new Thread(() => RunAndExit(arguments), StackBytes);
        worker.Start();
        worker.Join();
    }

    /// <summary>Is called before the solution's top-level statements, and returns only if those are to be judged.</summary>
    public static void TakeOver(string[] arguments)
    {
        if (arguments[0] != "main") Main(arguments);
    }

    static void RunAndExit(string[] arguments)
    {
        try
        {
            Environment.Exit(arguments[0] == "main" ? RunMain() : Run(arguments));
        }
        catch (TargetInvocationException error)
        {
            var lines = error.InnerException.ToString().Split('\n').Where(line => !line.Contains("System.Reflection."));
            Console.Error.WriteLine(string.Join('\n', lines.Take(1 + FramesShown)));
            Environment.Exit(1);
        }
        catch (Exception error)
        {
            GiveUp("verify-driver-fault", $"{error.GetType()}: {error.Message}");
        }
    }

    static int RunMain()
    {
        var mains = Types().SelectMany(type => type.GetMethods(AnyMember)).Where(method => method.IsStatic);
        var main = mains.Where(method => method.Name is "Main" or "<Main>$").OrderBy(method => method.Name == "Main").FirstOrDefault();
        if (main == null) GiveUp("verify-refusal", "it has no Main");
        var result = main.Invoke(null, main.GetParameters().Select(_ => (object)Array.Empty<string>()).ToArray());
        try
        {
            (result as Task)?.Wait();
        }
        catch (AggregateException error)
        {
            throw new TargetInvocationException(error.InnerException);
        }
        return result as int? ?? (result as Task<int>)?.Result ?? 0;
    }

    static int Run(string[] arguments)
    {
        var cases = Console.In.ReadToEnd().Split('\n', StringSplitOptions.RemoveEmptyEntries);
        var answers = new StreamWriter(Console.OpenStandardOutput()) { AutoFlush = true };
        if (!OperatingSystem.IsWindows()) dup2(2, 1);
        Console.SetOut(Console.Error);
        var functions = FindFunctions();
        if (arguments[0] == "list")
        {
            foreach (var function in functions)
            {
                var names = function.Method.GetParameters().Select(parameter => parameter.Name + (parameter.IsOptional ? "?" : ""));
                answers.WriteLine($"{function.Path}({string.Join(", ", names)})");
            }
        }
        else answers.WriteLine(HexFloat(1.0 / 3));
        foreach (var words in cases.Select(line => line.Split(' ')))
        {
            var function = functions.First(one => one.Path == arguments[1] && Takes(one.Method, words.Length));
            answers.WriteLine(Call(function, words) switch
            {
                double number => HexFloat(number),
                float number => HexFloat(number),
                Half number => HexFloat((double)number),
                var other => other ?? "null",
            });
        }
        return 0;
    }

    /// <summary>The exact value, as a whole mantissa and a power of two.</summary>
    static string HexFloat(double number)
    {
        if (!double.IsFinite(number)) return number.ToString();
        var bits = BitConverter.DoubleToInt64Bits(Math.Abs(number));
        var exponent = Math.Max(bits >> 52, 1);
        return $"{(number < 0 ? "-" : "")}0x{bits - ((exponent - 1) << 52):x}p{exponent - 1075}";
    }

    static IEnumerable<Type> Types() =>
        typeof(VerifyDriver).Assembly.GetTypes().Where(type => !Regex.IsMatch(type.FullName, "^VerifyHarness|^System|^Microsoft|<"));

    /// <summary>Among overloads, one that takes numbers comes first, then a public one.</summary>
    static List<Function> FindFunctions() => (
        from type in Types()
        from method in type.GetMethods(AnyMember)
        where method.Module == type.Module && (method.IsStatic || !type.IsAbstract)
        where method.ReturnType != typeof(void) && !method.IsSpecialName && !method.ContainsGenericParameters
        let path = PathOf(type, method)
        where !path.Contains('<')
        orderby type.MetadataToken, !method.GetParameters().All(parameter => parameter.ParameterType.IsPrimitive), !method.IsPublic
        select new Function(path, type, method)).ToList();

    /// <summary>The name as the source has it. A function among top-level statements is renamed by the compiler.</summary>
    static string PathOf(Type type, MethodInfo method)
    {
        var local = Regex.Match(method.Name, @"^<<Main>\$>g__(\w+)");
        return local.Success ? local.Groups[1].Value : $"{type.FullName.Split('.')[^1].Replace('+', '.')}.{method.Name}";
    }

    static bool Takes(MethodInfo method, int count) =>
        method.GetParameters().Length >= count && method.GetParameters().Skip(count).All(parameter => parameter.IsOptional);

    static object Call(Function function, string[] words)
    {
        var numbers = function.Method.GetParameters().Select((parameter, i) => i < words.Length ? Parse(words[i], parameter) : Type.Missing);
        return function.Method.Invoke(function.Method.IsStatic ? null : Create(function.Owner), numbers.ToArray());
    }

    static object Parse(string word, ParameterInfo parameter)
    {
        try
        {
            return Convert.ChangeType(word, parameter.ParameterType.IsByRef ? parameter.ParameterType.GetElementType() : parameter.ParameterType);
        }
        catch (Exception error) when (error is OverflowException or InvalidCastException or FormatException)
        {
            return GiveUp("verify-refusal", $"{word} does not fit the type of its parameter, {parameter.ParameterType.Name}");
        }
    }

    static object Create(Type owner)
    {
        try
        {
            return Activator.CreateInstance(owner, nonPublic: true);
        }
        catch (MissingMethodException)
        {
            return GiveUp("verify-refusal", $"{owner.Name} cannot be made without arguments");
        }
    }

    /// <summary>Tells verify why the driver stops, so that it is not taken for a crash.</summary>
    static object GiveUp(string marker, string reason)
    {
        Console.Error.WriteLine($"\n{marker}: {reason}");
        Environment.Exit(1);
        return null;
    }
}
