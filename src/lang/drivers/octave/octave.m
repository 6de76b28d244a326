% Calls a golfed Octave or MATLAB function as caddie asks: octave-cli octave.m SOURCE
%
% Every name starts with `caddie_`, as the answer's functions share one namespace with these.
1;

% ---- JSON. A list is read as a cell, or as a row in a struct if it holds only numbers. ----

function value = caddie_parse(json)
  pattern = '"(?:[^"\\]++|\\.)*+"|\[[-\d][-+.eE\d, ]*+\]|[][{}]|[-+.\w]++';
  open = {};
  items = {};
  for token = regexp(json, pattern, "match")
    word = token{1};
    if any(strcmp(word, {"[", "{"}))
      open{end + 1} = items;
      items = {};
      continue;
    elseif any(word(1) == "]}")
      value = items;
      if word == "}"
        value = struct("fields", {value});
      end
      items = open{end};
      open(end) = [];
    elseif word(1) == "["
      value = struct("row", caddie_numbers(word(2:end - 1)));
    elseif word(1) == '"'
      value = caddie_unescape(word);
    elseif word(1) == "n"
      value = [];
    elseif any(word(1) == "tf")
      value = word(1) == "t";
    else
      value = caddie_numbers(word);
    end
    items{end + 1} = value;
  end
end

% Doubles, unless only 64-bit integers can hold them. NaN stands for an integer that nothing can hold.
function numbers = caddie_numbers(text)
  numbers = sscanf(text, "%f ,").';
  if any(abs(numbers) >= flintmax()) && all(text != "." & text != "e" & text != "E")
    words = strtrim(ostrsplit(text, ","));
    written = [strjoin(words, " ") " "];
    if !strcmp(sprintf("%.0f ", numbers), written)
      numbers = cellfun(@caddie_integer, words);
      if !strcmp(sprintf("%d ", numbers), written)
        numbers = NaN(size(words));
      end
    end
  end
end

function integer = caddie_integer(word)
  integer = int64(0);
  for digit = word(word != "-") - "0"
    integer = integer * 10 + digit * (1 - 2 * (word(1) == "-"));
  end
end

function text = caddie_unescape(literal)
  [parts, escapes] = regexp(literal(2:end - 1), '(?:\\u[\da-fA-F]{4})++|\\.', "split", "match");
  for at = 1:numel(escapes)
    escape = escapes{at};
    if escape(2) == "u"
      units = sscanf(escape, '\\u%4x').';
      escapes{at} = native2unicode(uint8([floor(units / 256); mod(units, 256)](:).'), "UTF-16BE");
    elseif escape(2) == "/"
      escapes{at} = "/";
    else
      escapes{at} = do_string_escapes(escape);
    end
  end
  text = [[parts; [escapes, {""}]]{:}];
end

function json = caddie_quote(text)
  text = strrep(strrep(text(:).', '\', '\\'), '"', '\"');
  for code = find(any(double(text(text < 32))(:) == 0:31, 1)) - 1
    text = strrep(text, char(code), sprintf('\\u%04x', code));
  end
  if any(text > 127) && !strcmp(__u8_validate__(text), text)
    text = native2unicode(uint8(text), "latin1");
  end
  json = ['"' text '"'];
end

function json = caddie_list(items)
  json = ["[" sprintf("%s,", items{:})(1:end - 1) "]"];
end

function json = caddie_opaque(text)
  json = ['{"$":' caddie_quote(text) "}"];
end

% The numbers of a vector, with commas between them.
function json = caddie_digits(numbers)
  if islogical(numbers)
    json = sprintf("%s,", {"false", "true"}{numbers + 1});
  elseif isinteger(numbers) || all(numbers == fix(numbers) & abs(numbers) < flintmax())
    json = sprintf("%d,", numbers + 0);
  else
    json = regexprep(sprintf("%.17g,", numbers), {'(?<![^,])(-?\d{16,}),', "(-?)Inf", "NaN|NA"}, ...
                     {"$1.0,", '{"\$":"$1Infinity"}', '{"\$":"NaN"}'});
  end
  json = json(1:end - 1);
end

% Octave cannot tell 5 from [5], nor a row from a matrix of one row, so `kind` chooses between them.
function json = caddie_json(value, kind, level = 0)
  if level > 100 || numel(value) > 1e6
    error("the result has more than a million items, or is nested more than 100 deep");
  end
  depth = sum(kind == "[");
  inner = kind(1 + (depth > 0):end - (depth > 0));
  if ischar(value) && ndims(value) == 2 && !(isempty(value) && depth > 0)
    if rows(value) <= 1 && !strcmp(kind, "[text]") && !strcmp(kind, "[[char]]")
      json = caddie_quote(value);
    else
      json = caddie_list(cellfun(@caddie_quote, num2cell(value, 2), "UniformOutput", false));
    end
  elseif !(ischar(value) || iscell(value) || isnumeric(value) || islogical(value))
    json = caddie_other(value, level);
  elseif isempty(value)
    if strcmp(kind, "text")
      json = '""';
    else
      json = caddie_list(repmat({"[]"}, 1, rows(value) * (depth > 1 && rows(value) > 1)));
    end
  elseif iscomplex(value) && any(imag(value(:)))
    json = caddie_opaque(strtrim(disp(value)));
  elseif ndims(value) > 2
    pages = num2cell(value, 1:ndims(value) - 1);
    json = caddie_list(cellfun(@(page) caddie_json(page, inner, level + 1), pages, "UniformOutput", false));
  elseif !isvector(value) || (depth > 1 && !iscell(value))
    lines = num2cell(value, 2);
    json = caddie_list(cellfun(@(line) caddie_json(line, "[any]", level + 1), lines, "UniformOutput", false));
  elseif iscell(value) && isscalar(value) && depth == 0 && !strcmp(kind, "any")
    json = caddie_json(value{1}, kind, level + 1);
  elseif iscell(value)
    json = caddie_list(cellfun(@(item) caddie_json(item, inner, level + 1), value, "UniformOutput", false));
  else
    json = caddie_digits(full(caddie_real(value)));
    if !isscalar(value) || depth > 0
      json = ["[" json "]"];
    end
  end
end

function value = caddie_real(value)
  if iscomplex(value)
    value = real(value);
  end
end

function json = caddie_other(value, level)
  if isstruct(value) && isscalar(value)
    field = @(name) [caddie_quote(name) ":" caddie_json(value.(name), "any", level + 1)];
    json = ["{" strjoin(cellfun(field, fieldnames(value).', "UniformOutput", false), ",") "}"];
  elseif is_function_handle(value)
    json = caddie_opaque("a function");
  else
    json = caddie_opaque(["a " class(value)]);
  end
end

% ---- Arguments ----

% The ways to hold lists, each with its note and the kinds of argument for which it differs from the first.
% A semicolon there marks a kind in which an argument is given, and not only offered.
function layouts = caddie_layouts()
  layouts = struct("name", {"rows", "chars", "columns", "cells", "all cells"}, ...
                   "note", {"", "texts as a char matrix", "column vectors", ...
                            "lists of lists as cells", "lists as cells"}, ...
                   "kinds", {"", '\[text|;\[+char', ';\[', ';\[\[', ';\['});
end

function value = caddie_hold(value, layout)
  if isstruct(value) && isfield(value, "fields")
    fields = cellfun(@(field) caddie_hold(field, layout), value.fields, "UniformOutput", false);
    value = cell2struct(fields(2:2:end), fields(1:2:end), 2);
  elseif isstruct(value)
    value = caddie_vector(caddie_hold(value.row, layout), layout);
  elseif iscell(value)
    value = caddie_gather(value, layout);
  elseif isfloat(value) && any(isnan(value))
    error("caddie:unfit", "an integer is too large for Octave");
  end
end

function vector = caddie_vector(vector, layout)
  if strcmp(layout, "columns")
    vector = vector.';
  elseif strcmp(layout, "all cells")
    vector = num2cell(vector);
  end
end

function value = caddie_gather(items, layout)
  if isempty(items)
    value = {[], {}}{1 + any(strcmp(layout, {"cells", "all cells"}))};
    return;
  end
  are_lists = all(cellfun("isclass", items, "struct") | cellfun("isclass", items, "cell"));
  inner = {layout, "rows"}{1 + strcmp(layout, "columns")};
  value = cellfun(@(item) caddie_hold(item, inner), items, "UniformOutput", false);
  widths = cellfun("size", value, 2);
  is_even = all(widths == widths(1)) && all(cellfun("size", value, 1) == 1) && widths(1) > 0;
  is_uniform = all(cellfun("isclass", value, class(value{1})));
  if iscellstr(items) && strcmp(layout, "chars")
    % Padding is the usual way to make a char matrix, but would hide spaces that were there before.
    if !is_even && any(cellfun(@(text) !isempty(text) && text(end) == " ", items))
      error("caddie:unfit", "texts that end in a space cannot be padded");
    end
    value = char(items);
    if is_even && widths(1) == 1 && caddie_is_given("[char]")
      value = value.';
    end
  elseif !are_lists && islogical(value{1}) && is_uniform && is_even
    value = caddie_vector([value{:}], layout);
  elseif are_lists && is_even && is_uniform && !iscell(value{1}) && !strcmp(layout, "cells")
    value = vertcat(value{:});
  elseif strcmp(layout, "columns")
    value = value.';
  end
end

function kinds = caddie_kinds()
  persistent known;
  if isempty(known)
    known = caddie_hold(caddie_parse(fileread("kinds.json")), "all cells");
  end
  kinds = known;
end

function is_given = caddie_is_given(kind)
  is_given = any(cellfun(@(kinds) !isempty(strfind(kinds{1}, kind)), caddie_kinds().arguments));
end

% ---- The source ----

% With spaces for its comments and for the insides of its strings. A quote after an operand transposes it.
function bare = caddie_bare(code)
  pattern = ['"(?:[^"\\\n]++|\\.)*+"|(?<![\w.)\]}''"])''(?:[^''\n]++|'''')*+''|[%#][^\n]*+'];
  bare = caddie_ascii(code);
  [starts, ends] = regexp(bare, pattern);
  for at = 1:numel(starts)
    is_string = any(bare(starts(at)) == "\"'");
    bare(starts(at) + is_string:ends(at) - is_string) = " ";
  end
end

% Up to version 5, which most answers were written for, an anonymous function could assign. Such a body is now
% evaluated in a workspace of its own, into which a second function carries the variables that it can see.
function code = caddie_allow_assignments(code)
  bare = caddie_bare(code);
  [~, head] = regexp(bare, '@\s*(\((?:[^()]++|(?1))*+\))', "once");
  if isempty(head)
    return;
  end
  rest = bare(head + 1:end);
  depth = cumsum(any(rest == "([{".') - any(rest == ")]}".'));
  last = head + find([depth < 0 | (depth == 0 & any(rest == ",;\n".')), true], 1) - 1;
  body = caddie_allow_assignments(code(head + 1:last));
  bare = bare(head + 1:last);
  if caddie_mentions(bare, '(?<![=<>~!])=(?!=)|\+\+|--|\<eval\>') && !caddie_mentions(bare, '^\s*@')
    names = unique(regexp(caddie_ascii(code(head + 1:last)), '[A-Za-z_]\w*', "match"));
    names = strjoin(names(!cellfun(@iskeyword, names)), ",");
    body = sprintf("caddie_evaluate('%s',@(){%s})", strrep(body, "'", "''"), names);
  end
  code = [code(1:head) body caddie_allow_assignments(code(last + 1:end))];
end

function varargout = caddie_evaluate(caddie_body, caddie_scope)
  for [caddie_value, caddie_name] = functions(caddie_scope).workspace{1}
    eval([caddie_name "=caddie_value;"]);
  end
  if nargout > 0
    eval(["[varargout{1:nargout}]=(" caddie_body ");"]);
  else
    eval([caddie_body ";"]);
    if exist("ans", "var")
      varargout = {ans};
    end
  end
end

function found = caddie_mentions(code, pattern)
  found = !isempty(regexp(code, pattern, "once"));
end

% Runs the source with no variables, and gives those that it leaves.
function [caddie_shown, caddie_left] = caddie_run(caddie_code)
  caddie_shown = evalc(caddie_code, "caddie_unless_exit();");
  caddie_left = struct();
  for caddie_name = who().'
    if !strncmp(caddie_name{1}, "caddie_", 7)
      caddie_left.(caddie_name{1}) = eval(caddie_name{1});
    end
  end
end

function caddie_script(code, varargin)
  global caddie_inputs;
  caddie_inputs = varargin;
  printf("%s", caddie_run(code));
end

% Takes the place of the built-in, to give a script the arguments one by one.
function value = input(~, as_text)
  global caddie_inputs;
  if isempty(caddie_inputs)
    error("input: reading user-input failed!");
  end
  value = caddie_inputs{1};
  caddie_inputs(1) = [];
  if nargin > 1 && !ischar(value)
    value = mat2str(value);
  end
end

% Takes the place of the built-in, to end only the call.
function exit(status = 0)
  error({"caddie:exit", "caddie:status"}{1 + (status != 0)}, "exit status %d", status);
end

function caddie_unless_exit()
  if !strcmp(lasterror().identifier, "caddie:exit")
    rethrow(lasterror());
  end
end

% The functions that the source defines. `outputs` is 0 for one that can only print, and so is called as it would be
% at the prompt.
function [found, problem] = caddie_load(source)
  clear -global;
  found = struct("name", {}, "handle", {}, "outputs", {});
  problem = "";
  bare = caddie_bare(source);
  code = caddie_allow_assignments(source);
  if isvarname(strtrim(bare)) && !isempty(caddie_kinds().arguments) && exist(strtrim(bare))
    code = ["@" strtrim(bare)];
  end
  named = regexp(bare, [caddie_before_name() '(\w+)'], "tokens");
  named = [{}, named{:}];
  script = struct("name", "", "handle", @(varargin) caddie_script(code, varargin{:}), "outputs", 0);
  if caddie_mentions(bare, '\<input\>') && !caddie_mentions(bare, '^\s*(function\>|(\w+\s*=\s*)?@)')
    found = script;
    return;
  end
  try
    [shown, left] = caddie_run(code);
  catch failure
    problem = failure.message;
    return;
  end
  variables = fieldnames(left).';
  variables = variables(cellfun(@(name) is_function_handle(left.(name)), variables));
  % A function that is not ended by a semicolon shows itself, which is not printing.
  if !isempty(strtrim(regexprep(caddie_ascii(shown), '\w+ =\s+@[^\n]*', "")))
    % With no input there is nothing to give it, but what it shows must still be read.
    if isempty(caddie_kinds().arguments)
      found = script;
    end
    return;
  end
  prints = caddie_mentions(bare, '\<(disp|display|f?printf|f?puts|fdisp|eval)\>');
  % Without `end`, the functions after the first are known only to it.
  for name = [variables, unique(named(cellfun(@exist, named) == 103))]
    if any(strcmp(name{1}, named))
      found(end + 1) = struct("name", name{1}, "handle", str2func(name{1}), "outputs", abs(nargout(name{1})));
    else
      outputs = [!prints, 2:3 * caddie_mentions(bare, '\<deal\>')];
      found = [found, struct("name", regexprep(name{1}, '^ans$', ""), "handle", {left.(name{1})}, ...
                             "outputs", num2cell(outputs))];
    end
  end
end

% What stands before the name in the head of a function.
function pattern = caddie_before_name()
  pattern = '\<function\>\s*(?:(?:\[[^]]*\]|\w+)\s*=)?\s*';
end

% regexp refuses bytes that are not UTF-8, and counts the others in its own way.
function text = caddie_ascii(text)
  text(text > 127) = "_";
end

% The words from each definition up to the next.
function json = caddie_definitions(bare)
  [names, bodies] = regexp(bare, [caddie_before_name() '\K\w+|\w+(?=\s*=\s*@)|(?<=[;,\n])\s*@'], "match", "split");
  uses = @(body) caddie_list(cellfun(@caddie_quote, regexp(body, '[A-Za-z]\w*', "match"), "UniformOutput", false));
  describe = @(name, body) ['{"name":"' regexprep(name, '\W', "") '","uses":' uses(body) "}"];
  json = caddie_list(cellfun(describe, names, bodies(2:end), "UniformOutput", false));
end

% ---- Calls ----

% What a function showed in place of returning it, read back from Octave's own layout, as in `ans = 5`.
function values = caddie_read_display(shown, kind)
  values = {};
  heading = '(?<![^\n])\w+ =( |\n\n)';
  wants_text = caddie_mentions(kind, "text|char");
  if any(shown > 127) || isempty(shown) || (wants_text && !caddie_mentions(shown, ["^" heading]))
    return;
  end
  blocks = regexp(shown, heading, "split");
  for block = blocks(1 + isempty(blocks{1}):end)
    text = regexprep(block{1}, '\n+$', "");
    if caddie_mentions(text, '^(\[\])?\(\d+x\d+\)$')
      values{end + 1} = [];
    elseif wants_text || !caddie_mentions(text, '^[-+.e\d\s]*\d[-+.e\d\s]*$')
      values{end + 1} = text;
    else
      [numbers, is_read] = str2num(text);
      values{end + 1} = {text, numbers}{1 + is_read};
    end
  end
  if numel(values) > 1
    values = {values};
  end
end

function caddie_results = caddie_at_prompt(caddie_function, caddie_arguments)
  caddie_shown = evalc("caddie_function(caddie_arguments{:});", "caddie_unless_exit();");
  printf("%s", caddie_shown);
  if exist("ans", "var") && !(isequal(ans, 0) && !isempty(caddie_shown))
    caddie_results = {ans};
  else
    caddie_results = caddie_read_display(caddie_shown, caddie_kinds().result);
  end
end

function json = caddie_truth(value)
  json = "null";
  if isnumeric(value) || islogical(value) || ischar(value)
    json = "01"(1 + (!isempty(value) && all(value(:) != 0)));
  end
end

function reply = caddie_call(callee, layout, groups)
  for at = 1:numel(groups)
    groups{at} = cellfun(@(value) caddie_hold(value, layout), caddie_items(groups{at}), "UniformOutput", false);
  end
  handle = callee.handle;
  for group = groups(1:end - 1)
    handle = handle(group{1}{:});
    if !is_function_handle(handle)
      error("caddie:unfit", "it is not curried that far");
    end
  end
  if callee.outputs == 0
    results = caddie_at_prompt(handle, groups{end});
  else
    results = cell(1, callee.outputs);
    [results{:}] = handle(groups{end}{:});
  end
  if isempty(results)
    reply = "null,null";
  else
    result = {results, results{1}}{1 + isscalar(results)};
    reply = [caddie_json(result, caddie_kinds().result) "," caddie_truth(result)];
  end
end

function items = caddie_items(list)
  items = list;
  if isstruct(list)
    items = num2cell(list.row);
  end
end

% ---- The protocol ----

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
split_long_rows(false);
max_recursion_depth(max_stack_depth());
caddie_serve(fileread(argv(){end}));
