import { Component, useReducer, useRef, useState } from 'react';
import { createPortal } from 'react-dom';

const HEADING = 'Checkout';
const shadow = document.body.appendChild(document.createElement('div')).attachShadow({ mode: 'open' });

function Action({ label }) {
  return <button type="button">{label}</button>;
}

class Summary extends Component {
  state = { open: true };

  static getDerivedStateFromProps({ text }) {
    return { copy: text };
  }

  render() {
    return <output title={this.props.text}>You wrote {this.props.text}</output>;
  }
}

export function Shop() {
  const [count, setCount] = useState(0);
  const [isOpen, setOpen] = useState(true);
  const [note, setNote] = useState('');
  const [values, enter] = useReducer((old, change) => ({ ...old, ...change }), {});
  const [sent, setSent] = useState([]);
  const message = useRef(null);
  const set = (name, parse = String) => ({ name, onChange: (event) => enter({ [name]: parse(event.target.value) }) });
  const send = (event) => {
    if (event.key !== 'Enter') return;
    setSent([...sent, message.current.value]);
    message.current.value = '';
  };

  return (
    <main>
      {isOpen && (
        <form>
          <input aria-label="Note" value={note} onChange={(event) => setNote(event.target.value)} />
          <textarea aria-label="Story" value={values.story ?? ''} {...set('story')} />
          <input aria-label="Age" type="number" {...set('age', Number)} />
          <input aria-label="Town" {...set('town', (text) => text.trim().toUpperCase())} />
          <input aria-label="Word" type="password" {...set('word')} />
          <input aria-label="Born" type="date" {...set('born', (text) => new Date(`${text}T00:00`))} />
          <select aria-label="Diet" {...set('diet')}>
            <option value="">Choose</option>
            <option value="kosher">Kosher</option>
          </select>
          <input aria-label="Express" type="radio" value="express" {...set('speed')} />
          <input aria-label="Smoker" name="smoker" type="checkbox" onChange={() => enter({ smoker: true })} />
          <div title="Bio" contentEditable onInput={(event) => enter({ bio: event.target.innerHTML })} />
          <input aria-label="Message" ref={message} onKeyDown={send} />
          {createPortal(<input aria-label="Pet" onInput={(event) => enter({ pet: event.target.value })} />, shadow)}
        </form>
      )}
      <button type="button" onClick={() => setCount(count + 1)}>
        Add {count}
      </button>
      <button type="reset" onClick={() => setOpen(false)}>
        Next
      </button>
      <Action
        label="Save note"
        variant="private"
        heading={HEADING}
        count={count}
        wide={true}
        anything={note}
        link={`/find?q=${encodeURIComponent(note)}`}
        preview={`Draft: ${note.slice(0, 14)}…`}
        years={`Aged ${values.age}`}
        seen={new Map([[note, new Set([values.town])]])}
      />
      <Summary text={note} />
    </main>
  );
}
