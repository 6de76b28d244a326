% One call, and its result.
1;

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
    reply = "[null,null]";
  else
    result = {results, results{1}}{1 + isscalar(results)};
    reply = ["[" caddie_json(result, caddie_kinds().result) "," caddie_truth(result) "]"];
  end
end

function items = caddie_items(list)
  items = list;
  if isstruct(list)
    items = num2cell(list.row);
  end
end
