% Calls a golfed Octave or MATLAB function as caddie asks: octave-cli octave.m SOURCE
%
% Every name starts with `caddie_`, as the answer's functions share one namespace with these.
1;

function caddie_send(json)
  persistent mark = getenv("CADDIE_MARK");
  fwrite(stdout, [0, 30, double(mark), double(json), 10]);
  fflush(stdout);
end

function entries = caddie_entries(found)
  entries = struct("callee", {}, "layout", {}, "outputs", {}, "described", {});
  offered = strjoin(cellfun(@(kinds) [";" strjoin(kinds)], caddie_kinds().arguments, "UniformOutput", false));
  offered = strjoin([{offered}, caddie_kinds().regrouped{:}], "|");
  for layout = caddie_layouts()
    if !isempty(layout.kinds) && !caddie_mentions(offered, layout.kinds)
      continue;
    end
    for at = 1:numel(found)
      % Of several declared outputs, the first may be the result and the rest mere variables.
      for outputs = unique([min(found(at).outputs, 1 + 2 * isempty(found(at).name)), found(at).outputs])
        notes = {layout.note, {"", sprintf("%d outputs", outputs)}{1 + (outputs > 1)}};
        described = struct("name", found(at).name, "note", strjoin(notes(!cellfun("isempty", notes)), ", "));
        % A built-in does not say how many arguments it takes.
        if (most = eval("nargin(found(at).handle)", "-1")) >= 0
          described.most = most;
        end
        entries(end + 1) = struct("callee", at, "layout", layout.name, "outputs", outputs, "described", described);
      end
    end
  end
end

function greeting = caddie_greeting(entries, problem, source)
  bare = caddie_bare(source);
  reads = caddie_mentions(bare, '\<(input|stdin|argv|f?scanf|fgetl|fgets|fread)\>');
  definitions = caddie_definitions(source, bare);
  greeting = struct("entries", {{entries.described}}, "definitions", {definitions}, "inputless", true);
  greeting.only_function = !reads && !isempty(caddie_kinds().arguments);
  greeting.feeds_stdin = caddie_is_script(bare);
  if !isempty(problem)
    greeting.error = strtrim(regexprep(caddie_ascii(problem), '\n\s*\n', "\n"));
  end
  greeting.syntax = strncmp(problem, "parse error", 11);
  excerpt = regexp(caddie_ascii(problem), '>>> ([^\n]*)', "tokens", "once");
  if greeting.syntax && (line = find(ismember(ostrsplit(caddie_ascii(source), "\n"), excerpt), 1))
    greeting.line = line;
  end
end

function caddie_serve(source)
  [found, problem] = caddie_load(source);
  entries = caddie_entries(found);
  caddie_send(caddie_json(caddie_greeting(entries, problem, source), "any"));
  requests = fopen("/dev/fd/3");
  % fgetl would wait for the first byte of the next line.
  while !isempty(line = fscanf(requests, "%[^\n]", "C"))
    fread(requests, 1);
    request = caddie_parse(line);
    entry = entries(request{1} + 1);
    try
      if bitand(request{2}, 2)
        found = caddie_load(source);
      end
      % Arguments are values, so a call cannot have left its result in one, and they are never reported.
      reply = caddie_call(setfield(found(entry.callee), "outputs", entry.outputs), entry.layout, request{3});
    catch failure
      key = {"error", "unfit"}{1 + strcmp(failure.identifier, "caddie:unfit")};
      reply = ['{"' key '":' caddie_quote(failure.message) "}"];
    end
    caddie_send(reply);
  end
end

warning("off", "all");
cellfun(@source, glob("caddie/*.m"));
split_long_rows(false);
max_recursion_depth(max_stack_depth());
caddie_serve(fileread(argv(){end}));
