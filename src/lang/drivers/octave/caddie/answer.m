% Loading the source, and finding its functions.
1;

% With spaces for its comments and for the insides of its strings. A quote after an operand transposes it, but the
% head of an anonymous function is none.
function bare = caddie_bare(code)
  no_operand = '(?:(?<![\w.)\]}''"])|@\s*\([^()]*\)\K)';
  pattern = ['"(?:[^"\\\n]++|\\.)*+"|' no_operand '''(?:[^''\n]++|'''')*+''|[%#][^\n]*+'];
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
  if caddie_is_script(bare)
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

function is_script = caddie_is_script(bare)
  is_script = caddie_mentions(bare, '\<input\>') && !caddie_mentions(bare, '^\s*(function\>|(\w+\s*=\s*)?@)');
end

% What stands before the name in the head of a function.
function pattern = caddie_before_name()
  pattern = '\<function\>\s*(?:(?:\[[^]]*\]|\w+)\s*=)?\s*';
end

% regexp refuses bytes that are not UTF-8, and counts the others in its own way.
function text = caddie_ascii(text)
  text(text > 127) = "_";
end

% The words from each definition up to the next. Those in strings count if it has a way to run one.
function definitions = caddie_definitions(source, bare)
  head = [caddie_before_name() '\K\w+|\w+(?=\s*=\s*@)|(?<=[;,\n])\s*@'];
  [names, starts, ends] = regexp(bare, head, "match", "start", "end");
  code = ifelse(caddie_mentions(bare, 'eval|fun\>|str2func'), caddie_ascii(source), bare);
  bodies = cellslices(code, ends + 1, [starts(2:end) - 1, numel(code)](1:numel(ends)), 2);
  describe = @(name, body) struct("name", regexprep(name, '\W', ""), "uses", {regexp(body, '[A-Za-z]\w*', "match")});
  definitions = cellfun(describe, names(:), bodies(:), "UniformOutput", false);
end
