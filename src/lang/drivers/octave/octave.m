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
  entries = struct("callee", {}, "layout", {}, "outputs", {}, "json", {});
  offered = strjoin(cellfun(@(kinds) [";" strjoin(kinds)], caddie_kinds().arguments, "UniformOutput", false));
  for layout = caddie_layouts()
    if !isempty(layout.kinds) && !caddie_mentions(offered, layout.kinds)
      continue;
    end
    for at = 1:numel(found)
      % Of several declared outputs, the first may be the result and the rest mere variables.
      for outputs = unique([min(found(at).outputs, 1 + 2 * isempty(found(at).name)), found(at).outputs])
        notes = {layout.note, {"", sprintf("%d outputs", outputs)}{1 + (outputs > 1)}};
        json = sprintf('{"name":"%s","note":"%s","least":0,"most":%s}', found(at).name, ...
                       strjoin(notes(!cellfun("isempty", notes)), ", "), caddie_most(found(at).handle));
        entries(end + 1) = struct("callee", at, "layout", layout.name, "outputs", outputs, "json", json);
      end
    end
  end
end

function json = caddie_most(handle)
  json = "null";
  try
    json = {json, sprintf("%d", nargin(handle))}{1 + (nargin(handle) >= 0)};
  catch
    % A built-in does not say.
  end
end

function json = caddie_greeting(entries, problem, source)
  definitions = caddie_definitions(caddie_bare(source));
  json = ['{"entries":' caddie_list({entries.json}) ',"definitions":' definitions ',"inputless":true'];
  reads = caddie_mentions(caddie_bare(source), '\<(input|stdin|argv|f?scanf|fgetl|fgets|fread)\>');
  if !reads && !isempty(caddie_kinds().arguments)
    json = [json ',"only_function":true'];
  end
  if !isempty(problem)
    json = [json ',"error":' caddie_quote(strtrim(regexprep(caddie_ascii(problem), '\n\s*\n', "\n")))];
  end
  if strncmp(problem, "parse error", 11)
    json = [json ',"syntax":true'];
    excerpt = regexp(caddie_ascii(problem), '>>> ([^\n]*)', "tokens", "once");
    line = find(ismember(ostrsplit(caddie_ascii(source), "\n"), excerpt), 1);
    json = [json sprintf(',"line":%d', line)(1:end * !isempty(line))];
  end
  json = [json "}"];
end

function caddie_serve(source)
  [found, problem] = caddie_load(source);
  entries = caddie_entries(found);
  caddie_send(caddie_greeting(entries, problem, source));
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
      reply = caddie_call(setfield(found(entry.callee), "outputs", entry.outputs), entry.layout, request{3});
      % Arguments are values, so a call cannot have left its result in one.
      if bitand(request{2}, 1)
        count = sum(cellfun(@(group) numel(caddie_items(group)), request{3}));
        reply = [reply "," caddie_list(repmat({"null"}, 1, count))];
      end
      reply = ["[" reply "]"];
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
