import { CommonModule } from '@angular/common';
import { Component, input, TemplateRef } from '@angular/core';

@Component({
  selector: 'shop-button',
  template: `
    <button type="button">{{ label() }}</button>
  `,
})
export class Button {
  label = input('');
}

@Component({
  selector: 'shop-card',
  imports: [CommonModule],
  template: `
    <header><ng-content select="h2"><i>Untitled</i></ng-content></header>
    <div><ng-content /></div>
    <div><ng-container *ngTemplateOutlet="footer()" /></div>
  `,
})
export class Card {
  footer = input<TemplateRef<unknown> | null>(null);
}

@Component({ selector: 'shop-root', imports: [CommonModule, Button, Card], templateUrl: './shop.html' })
export class Shop {
  goods = ['Tea', 'Rice'];
  none: string[] = [];
}
