# Lists the functions of a Ruby file, or calls one on each line of input.
# The arguments are `list`, `call` or `grid`, the file, and a function.

require "set"

# The driver is in a module, because the solution could replace a method at the top level.
module VerifyDriver
  FRAMES_SHOWN = 8

  class << self
    def main(mode, path, name = "")
      cases = $stdin.dup
      answers = $stdout.dup
      answers.sync = true
      $stdout.reopen($stderr)
      $stdout.sync = true
      path = File.expand_path(path)
      load_solution(path)
      functions = find_functions(path, name)
      if mode == "list"
        functions.each do |key, (method, _)|
          file = method.source_location[0]
          answers.puts("#{key}(#{describe(method)})#{"\tfrom #{file}" if file != path}")
        end
      else
        serve(functions.fetch(name), cases, answers, mode == "grid")
      end
      # This skips `at_exit`, where test libraries run the file's tests.
      Process.exit!(0)
    rescue StandardError => e
      give_up("verify-driver-fault", e.inspect)
    end

    private

    # Tells `verify` why the driver stops, so that it is not taken for a crash.
    def give_up(marker, reason)
      STDERR.puts("\n#{marker}: #{reason}")
      Process.exit!(1)
    end

    # Ends the process on an exception, and reports it as a crash of the solution.
    def running_the_solution
      yield
    rescue Exception => e
      frames = (e.backtrace || []).reject { |frame| frame.start_with?(__FILE__) }
      STDERR.puts("#{e.class}: #{e.message}", *frames.first(FRAMES_SHOWN).map { |frame| "\tfrom #{frame}" })
      Process.exit!(1)
    end

    # An unguarded main part may exit, or fail for want of input or arguments, once the functions are defined.
    def load_solution(path)
      # Standard input holds one blank line. If it is empty later, the file has tried to read input.
      blank_line, writer = IO.pipe
      writer.puts
      writer.close
      $stdin.reopen(blank_line)
      running_the_solution do
        Kernel.load(path)
      rescue SystemExit
        nil
      rescue StandardError
        Kernel.raise unless blank_line.eof? || File.binread(path).include?("ARGV")
      end
    end

    # Maps each name to its method, and to a lambda that returns the object to call it on.
    def find_functions(path, wanted)
      found = {}
      add = lambda do |prefix, methods, receiver|
        methods.select(&:source_location).sort_by(&:source_location).each do |method|
          name = "#{prefix}#{method.name}"
          is_likely = method.source_location[0] == path || name.match?(/knight/i) || name == wanted
          found[name] ||= [method, receiver] if is_likely && method.name != :initialize
        end
      end
      add.call("", methods_of(Object), -> { TOPLEVEL_BINDING.receiver })
      modules_in(Object, path).each do |owner|
        prefix = "#{owner.name.gsub("::", ".")}."
        add.call(prefix, owner.singleton_methods.map { |name| owner.method(name) }, -> { owner })
        own = methods_of(owner).reject { |method| Object <= method.owner }
        add.call(prefix, own, -> { create(owner) })
      end
      found
    end

    def create(owner)
      return Object.new.extend(owner) unless owner.is_a?(Class)

      needs_arguments = owner.instance_method(:initialize).parameters.any? { |kind, _| %i[req keyreq].include?(kind) }
      needs_arguments ? give_up("verify-refusal", "#{owner} cannot be made without arguments") : owner.new
    end

    def methods_of(owner)
      (owner.instance_methods + owner.private_instance_methods).map { |name| owner.instance_method(name) }
    end

    # The classes and modules that the file defines or reopens, at any depth.
    def modules_in(outer, path)
      opened = File.binread(path).scan(/^\s*(?:class|module)\s+([\w:]+)/).flatten.flat_map { |name| name.split("::") }
      names = outer.constants(false).select do |name|
        opened.include?(name.to_s) || outer.const_source_location(name)&.first == path
      end
      inner = names.map { |name| outer.const_get(name) }.grep(Module) - [outer]
      inner + inner.flat_map { |owner| modules_in(owner, path) }
    end

    # The parameters, with `?` after an optional one and `...` for any number of them.
    def describe(method)
      method.parameters.filter_map { |kind, name| { req: name || "_", opt: "#{name}?", rest: "..." }[kind] }.join(", ")
    end

    # The exact text of a number. Text that is not one word is quoted, so that it reads as no number.
    def one_word(result)
      return Kernel.format("%a", result) if result.is_a?(Float)

      result.to_s.match?(/\A\S+\z/) ? result.to_s : result.inspect
    end

    # The numbers of a board, row by row, or else words that describe its wrong shape.
    def board_text(board, rows, cols)
      return "a value of type #{board.class}" unless board.is_a?(Array)

      lengths = board.grep(Array).map(&:size)
      is_board = lengths.empty? ? board.size == rows * cols : board.size == rows && lengths == [cols] * rows
      return board.flatten(1).map { |cell| one_word(cell) }.join(" ") if is_board

      "a list of length #{board.size}#{" with rows of length #{lengths.uniq.join(" or ")}" if lengths.any?}"
    end

    # If `is_grid`, each line begins with the rows and columns of the board that the method returns.
    def serve((method, receiver), cases, answers, is_grid)
      answers.puts(one_word(1.0 / 3))
      cases.each_line do |line|
        numbers = line.split.map(&:to_i)
        size = numbers.shift(is_grid ? 2 : 0)
        text = running_the_solution do
          result = receiver.call.__send__(method.name, *numbers)
          is_grid ? board_text(result, *size) : one_word(result)
        end
        answers.puts(text)
      end
    end
  end
end

# Only a new thread gets the larger stack. ARGV is emptied, or `gets` would read the arguments as files.
Thread.new(ARGV.slice!(0..)) { |arguments| VerifyDriver.main(*arguments) }.join
