// Finds methods by any words of their names, or by a heading or a call as it is written in Java.

const MODIFIERS =
  /@[\w.]+|\b(?:public|protected|private|static|final|abstract|synchronized|native|default|new)\s|\bthrows\s.*|[{;]/g;

/** Takes away all that a class file does not keep, and spells the rest in one way. */
function plain(query) {
  let text = query
    .replace(MODIFIERS, " ")
    .replace(/::|[#$/]/g, ".")
    .replaceAll("...", "[]");
  for (let before = ""; before !== text; ) {
    before = text;
    text = text.replace(/<(?!(?:cl)?init>)[^<>]*>/g, "");
  }
  return text.replace(/\s+(?=[[(])/g, "");
}

const lastPart = (name) => name.slice(name.lastIndexOf(".") + 1);

/** A constructor goes by its class's name too. */
function namesOf(method) {
  const name = plain(method.id.slice(0, method.id.indexOf("("))).toLowerCase();
  return name.endsWith(".<init>") ? [name, name.slice(0, -".<init>".length)] : [name];
}

/** A type variable stands for any type. The last type may be half typed, unless the list is closed. */
function hasParameters(method, list) {
  const isClosed = list.includes(")");
  const wanted = list.split(")")[0].match(/[^,\s][^,]*/g) ?? [];
  const types = plain(method.parameters).match(/[^(),\s]+/g) ?? [];
  const fits = (written, i) => {
    const type = lastPart(written.split(/\s/)[0]);
    const own = lastPart(types[i]).toLowerCase();
    const isUnfinished = !isClosed && i === wanted.length - 1;
    return (
      /^[A-Z]\d?(\[\])*$/.test(type) || (isUnfinished ? own.startsWith(type.toLowerCase()) : own === type.toLowerCase())
    );
  };
  return (isClosed ? wanted.length === types.length : wanted.length <= types.length) && wanted.every(fits);
}

/** A test of whether a method is one that the query asks for. */
export function matcher(query) {
  const hasAll = (text, words) =>
    words
      .toLowerCase()
      .split(/\s+/)
      .every((word) => text.toLowerCase().includes(word));
  const [heading, list] = plain(query).split("(");
  const name = heading.trim().split(/\s+/).at(-1).toLowerCase();
  const asInJava = (method) =>
    list === undefined
      ? hasAll(`${method.returns} ${namesOf(method)[0]} ${plain(method.parameters)}`, heading)
      : namesOf(method).some((own) => own.endsWith(name)) && hasParameters(method, list);
  return (method) => hasAll(method.id, query) || asInJava(method);
}
